"""Speed, beside the stack that people build today. Each measurement has its own process."""
