"""The controls with which a reader makes house rules. `web/js/rulings/` brings them to life."""

from tableside.kit.errors import TableError
from tableside.kit.html.markup import attributes, escape
from tableside.kit.tables import Row, Table, in_force, published_option, ruling_id, ruling_options
from tableside.render.cells import cell_html
from tableside.sources.tables.rulings import is_rulings


def rulings_with_options(table: Table) -> list[Row]:
    return [row for row in table if ruling_options(row)] if is_rulings(table.id) else []


def sentences_of(ruling: Row) -> dict[str, str]:
    """For each option, the rule that it makes, as a cell's Markdown. It is empty where the ruling has no wording."""
    try:
        return {option: in_force(ruling, option) for option in ruling_options(ruling)}
    except TableError:  # The check warns of it.
        return dict.fromkeys(ruling_options(ruling), "")


def chooser_html(ruling: Row) -> str:
    id, published, sentences = ruling_id(ruling), published_option(ruling), sentences_of(ruling)
    are_different = len(set(sentences.values())) > 1
    labels = []
    for option, sentence in sentences.items():
        radio = attributes(type="radio", name=id, value=option, checked=option == published, autocomplete="off")
        mark = " <small>published</small>" if option == published else ""
        rule = f"<br>{cell_html(sentence)}" if are_different else ""
        labels.append(f"<label><input{radio}><span><b>{escape(option)}</b>{mark}{rule}</span></label>")
    group = attributes(class_="ts-chooser", data_ruling=id, role="radiogroup", aria_label=ruling["Topic"])
    return f"<span{group}>{''.join(labels)}</span>"


def house_rules_bar(table: Table) -> str:
    """What stands above a table of rulings that has any to choose."""
    if not rulings_with_options(table):
        return ""
    bar = attributes(class_="ts-house-rules ts-ui", data_house_rules=table.id.rpartition("/")[0])
    return (
        f'<div{bar}><span role="status">No house rules</span>'
        '<button type="button" data-share-rules disabled>Copy link</button>'
        '<button type="button" data-drop-rules disabled>Reset</button></div>'
    )
