"""`python -m prml_sym`."""

from prml_sym.cli import program

if __name__ == "__main__":
    program()
