"""One TOML file per language, and the matching of what people say against it."""
