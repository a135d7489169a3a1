import pytest


@pytest.fixture
def tracker(project):
    with project.active():
        yield project.code.trackers["fudge"]
