"""`python -m tableside`, for when the command is not on the PATH."""

from tableside.cli import main

raise SystemExit(main())
