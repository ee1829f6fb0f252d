"""From a paste to an Answer."""
