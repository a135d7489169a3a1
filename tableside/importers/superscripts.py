"""Raised and lowered text in plain characters, so that `+2` with a footnote 1 never reads as `+21`."""

_RAISED = dict(
    zip("0123456789+-−=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", strict=True)
)
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))


def raised(text: str) -> str:
    """`1` is `¹`. Letters with no raised form are written `^(Q)`."""
    return _moved(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _moved(text, _LOWERED, "_")


def _moved(text: str, forms: dict[str, str], mark: str) -> str:
    if any(letter.isalnum() and letter not in forms for letter in text):
        return f"{mark}({text})"
    return "".join(forms.get(letter, letter) for letter in text)
