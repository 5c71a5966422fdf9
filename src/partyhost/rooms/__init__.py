"""Where the table is: at a keyboard, round a speaker, on phones."""
