"""Sphinx's settings for the site. build.py lays out the source folder."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

project = html_title = "ptxspec"
extensions = ["myst_parser", "sphinx_copybutton", "lexers", "reference", "sidebar", "theme"]
templates_path = ["templates"]

myst_heading_anchors = 4
highlight_language = "text"
smartquotes = False  # They would turn --flag into a dash.
# The manual shows excerpts, which a lexer need not understand.
suppress_warnings = ["misc.highlighting_failure"]

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["ptxspec.css"]
html_copy_source = html_use_index = html_show_copyright = False
html_show_search_summary = False  # It fetches pages, which fails from a folder.

# Of a console's text, the button copies just the commands.
copybutton_prompt_text = "$ "
copybutton_line_continuation_character = "\\"
