"""Messages about an edition, and the store of them."""

TEMPLATES = {
    "edition.no_format": '{name} is no edition: its "format" must be the number {format}. Make one '
    'with "sobory editions export".',
    "edition.too_new": "{name} is from a newer release of Sobory Pi: it has format {format}, and "
    "this release reads up to {newest}. It was left as it is. Upgrade Sobory Pi to use it.",
    "edition.no_name": 'An edition needs a name. Try "Our box".',
    "edition.long_name": "The name {name:q} is longer than {most} letters. Shorten it.",
    "edition.invisible_name": "The name {name:q} holds an invisible character. Type it again.",
    "store.full": "{name:q} can't be saved: {most} editions is the most. Delete one first.",
    "store.not_saved": "{name:q} can't be saved in {folder}: {cause}",
    "store.not_deleted": "{name:q} can't be deleted in {folder}: {cause}",
    "store.not_renamed": "{name:q} can't be renamed in {folder}: {cause}",
    "store.changed": "{name:q} has just been changed somewhere else, so nothing was saved.",
    "store.name_taken": "There is already an edition {name:q}. Choose another name.",
    "store.no_backup": "The table no longer has this earlier version.",
    "store.no_edition": "There is no edition {name:q}. {cure}",
    "store.foreign_file": "{name} was not put there by Sobory Pi. Move it elsewhere, and add it "
    'with "sobory editions import".',
    "cure.none_saved": "None has been saved yet.",
}
