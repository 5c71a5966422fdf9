"""Where things live: the user's folders, and the data that ships with the program."""

from pathlib import Path

import platformdirs

_APP = "partyhost"


def config_dir() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False)


def data_dir() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def cache_dir() -> Path:
    return platformdirs.user_cache_path(_APP, appauthor=False)


def shipped(folder: str) -> Path:
    """`decks` or `models`: inside the package in a wheel, at the root of a checkout."""
    package = Path(__file__).parent
    in_wheel = package / "shipped" / folder
    return in_wheel if in_wheel.is_dir() else package.parents[1] / folder
