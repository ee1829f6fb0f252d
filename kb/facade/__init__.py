"""The layers under `KnowledgeBase`: its parts, then reading, then writing."""
