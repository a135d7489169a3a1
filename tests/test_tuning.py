"""What makes a build quicker changes nothing else."""

import gc
from functools import partial

import pytest
from jinja2 import DictLoader, Environment
from mkdocs.theme import Theme

from tableside.tuning import TemplateCache, pass_over_icons, seldom_collecting_garbage


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLESIDE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def rendered(template, **settings):
    jinja = Environment(loader=DictLoader({"main.html": template}), bytecode_cache=TemplateCache(), **settings)
    return jinja.get_template("main.html").render(name="<Orc>")


def test_a_template_is_compiled_once_until_its_text_or_settings_change(cache, monkeypatch):
    assert rendered("Hail, {{ name }}") == "Hail, <Orc>"
    assert rendered("Farewell, {{ name }}") == "Farewell, <Orc>"
    assert rendered("Hail, {{ name }}", autoescape=True) == "Hail, &lt;Orc&gt;"
    monkeypatch.delattr(Environment, "compile")
    assert rendered("Hail, {{ name }}") == "Hail, <Orc>"


def test_a_damaged_or_unwritable_cache_only_costs_time(cache, monkeypatch):
    rendered("Hail, {{ name }}")
    [stored] = cache.glob("templates/*")
    stored.write_bytes(stored.read_bytes()[:20])
    assert rendered("Hail, {{ name }}") == "Hail, <Orc>"
    monkeypatch.setenv("TABLESIDE_CACHE", str(stored))
    assert rendered("Hail, {{ name }}") == "Hail, <Orc>"


def test_a_program_that_runs_a_build_gets_its_garbage_collector_back(request):
    request.addfinalizer(partial(gc.set_threshold, *gc.get_threshold()))
    gc.set_threshold(700)
    before = gc.get_threshold()
    with pytest.raises(KeyError), seldom_collecting_garbage():
        assert gc.get_threshold()[0] > before[0]
        raise KeyError
    assert (gc.get_threshold(), gc.get_freeze_count()) == (before, 0)


def test_a_theme_lists_all_its_files_but_the_icons_and_can_still_include_those():
    plain, tuned = Theme("material"), Theme("material")
    pass_over_icons(tuned)
    listed = [name for name in plain.get_env().list_templates() if not name.startswith(".icons/")]
    assert tuned.get_env().list_templates() == listed
    assert tuned.get_env().get_template(".icons/material/menu.svg").render().startswith("<svg")
