"""The games as pure functions: state + move -> state + events. No words, clock or I/O."""
