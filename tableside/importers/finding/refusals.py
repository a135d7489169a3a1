"""The formats that an import does not read, and how to save each as one that it does."""

from pathlib import Path

_AS_WORD = "Open it in its program, and save or export it as Word (.docx)."
_PANDOC = "Convert it with Pandoc: pandoc FILE -o book.docx."
_ADVICE = {
    ".pdf": "A PDF's text is not read. Import the file that it was made from, or open it in Word or Google Docs and "
    "save it as .docx.",
    ".doc": "This is an old Word file, or one with a password. Open it in Word, and save it as .docx with no password.",
    ".xls": "This is an old Excel workbook (.xls). Open it in a spreadsheet, and save it as .xlsx or CSV.",
    ".txt": "In a folder, plain text is not read. Change its ending to .md, or import it by itself.",
    ".gdoc": "This is only a link to Google Docs. There, choose File > Download > Microsoft Word (.docx).",
    ".gsheet": "This is only a link to Google Sheets. There, choose File > Download > Microsoft Excel (.xlsx).",
    ".zip": "An archive is not read. Unpack it, and import the folder.",
}
_KINDS = {
    (".odt", ".rtf", ".pages", ".docm", ".dotx", ".wpd", ".one"): _AS_WORD,
    (".epub", ".rst", ".adoc", ".asciidoc", ".tex", ".typ", ".org", ".textile", ".wiki", ".ipynb"): _PANDOC,
    (".numbers", ".xlsb", ".xlsm"): "Open it in its program, and save or export it as .xlsx or CSV.",
    (".mht", ".mhtml", ".webarchive"): 'Open it in a browser, and save it as "Web page, complete" (.html).',
    (".pptx", ".odp", ".indd", ".idml", ".afpub", ".sla", ".canvas"): "Copy its text into a Word or Markdown file.",
    (".json", ".xml", ".db"): "Save its tables as CSV.",
}
_SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf"}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"

UNKNOWN = "This kind of file is not read. Save it as Markdown (.md), Word (.docx), HTML, CSV, .xlsx or .ods."


def advice_for(file: Path, data: bytes = b"") -> str:
    """Why a file is not read, going by its start and its name. Empty unless it is of a format known to hold text."""
    ending = next((name for start, name in _SIGNATURES.items() if data.startswith(start)), file.suffix.lower())
    if data.startswith(_OLD_OFFICE) and ending == ".docx":
        ending = ".doc"
    for endings, advice in _KINDS.items():
        if ending in endings:
            return f"A {ending} file is not read. {advice}"
    return _ADVICE.get(ending, "")
