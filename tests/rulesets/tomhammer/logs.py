"""Writing lines as the forum's dice roller does."""

import re


def roll(dice, faces, label, who="Old Marta"):
    total = sum(faces) + int(re.sub(r"\d+d\d+", "", dice) or 0)
    return f"20:03, Today: {who} rolled {total} using {dice} with rolls of {', '.join(map(str, faces))}. {label}"


def column(records, *names):
    return [tuple(record[name] for name in names) for record in records]
