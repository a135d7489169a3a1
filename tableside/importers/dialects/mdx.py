"""MDX's `import` lines, which name components and show nothing."""

import re

from tableside.importers.manuscript import Manuscript

_IMPORT = re.compile(r"""^import (?:[\w\s,{}*]{1,300} from )?["'][^"'\n]+["'];? *$""", re.MULTILINE)


def rewrite(manuscript: Manuscript) -> None:
    if "import " in manuscript.text:
        manuscript.sub(_IMPORT, manuscript.drop)
