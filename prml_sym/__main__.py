"""`python -m prml_sym`."""

from prml_sym.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
