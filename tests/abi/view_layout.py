"""view_layout.py PROGRAM: the layout of prinax_view that it prints is view_layout.txt."""

import sys
from difflib import unified_diff

from checkout import listed, output_of, report

if __name__ == "__main__":
    promised, found = listed("view_layout.txt"), output_of(sys.argv[1])
    report(unified_diff(promised, found, "view_layout.txt", "prinax.h", lineterm=""))
