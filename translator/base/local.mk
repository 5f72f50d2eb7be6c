# Memory, names, sources and messages.
