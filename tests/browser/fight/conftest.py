import pytest

from tableside.cli import main


@pytest.fixture(scope="session")
def house_folder(build, made_once):
    """A new site, built. Its example fight is a Knight against a Goblin and a Wolf."""

    def make(folder):
        assert main(["new", str(folder / "house")]) == 0
        build(folder / "house", folder / "house/site")

    return made_once("house", make) / "house/site"


@pytest.fixture(scope="session")
def house(serve_once, house_folder):
    """The address of that site's Fight page."""
    return f"{serve_once(house_folder)}house/fight/"
