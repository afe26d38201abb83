"""Built-in data, made by scripts/build_starter.py. NOTICE has its sources and licences."""
