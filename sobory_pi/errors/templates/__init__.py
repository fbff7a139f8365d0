"""The English wording of every `Message` and `Problem`, by its code.

A code never changes its meaning. A field marked `:q` is somebody's own text, and is quoted.
`{cure}` and `{problem}` are whole sentences with codes of their own. `{reason}` is worded by the
operating system or a library.
"""

from sobory_pi.errors.templates import config, editions, effects, files

TEMPLATES = files.TEMPLATES | config.TEMPLATES | effects.TEMPLATES | editions.TEMPLATES
