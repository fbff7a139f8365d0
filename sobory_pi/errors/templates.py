"""The English wording of every `Message` and `Problem`, by its code.

A code never changes its meaning. A field marked `:q` is somebody's own text, and is quoted.
`{cure}` and `{problem}` are whole sentences with codes of their own. `{reason}` is worded by the
operating system or a library.
"""

_SAVE_AS_UTF8 = 'Save it again as UTF-8 (in Excel: "CSV UTF-8", or .xlsx).'
_SAVE_AS_XLSX = 'Open it, and use "Save as" to make a plain .xlsx workbook.'
_USE_A_SHEET = "Type the cards into a spreadsheet, and save that as .xlsx or CSV."
_FORMAT_AS_TEXT = 'Set the cell\'s format to "Text", and type it again.'
_TOO_DEEP = "has effects nested more than {most} deep. Make it simpler, or make it two cards."
_PICO_PINS = "Use 0 to 22, or 26 to 28."

TEMPLATES = {
    # Where a problem is.
    "at.file": "{name}: {problem}",
    "at.line": "{name}, line {line}: {problem}",
    "at.row": "{name}, row {row}: {problem}",
    "at.key": '"{key}": {problem}',
    "at.value": '"{key}" is {value:q}: {problem}',
    "name.sheet": "{name}, sheet {title:q}",
    "name.board": "{name}: its board",
    "name.deck": "{name}: its deck",
    "name.tagged": '{name} "{tag}"',
    "list.and_more": "{first} and {more} more",
    "list.either": "{first} or {second}",
    # Cures that several problems share.
    "cure.nearest": 'Did you mean "{word}"?',
    "cure.one_of": "Use one of: {words}.",
    "cure.one_of_many": "Use one of: {words}, …",
    "cure.symbols": "Use one of: {symbols}",
    "cure.section": "It belongs under {sections}.",
    "cure.leave_out": "Leave it out.",
    "cure.other_name": "Choose another file name.",
    "os.failed": "{reason}.",
    "os.denied": "{reason}. Try again with sudo.",
    # Any file.
    "file.not_plain": "{name} is not a plain file.",
    "file.unreadable": "{name} can't be read: {cause}",
    "file.unwritable": "{name} can't be written: {cause}",
    "file.exists": "{name} is there already. {cure}",
    "file.bad_name": "{name:q} is not a possible file name.",
    "file.too_large": "{name} is larger than {most:,} bytes. Is it the right file?",
    "file.not_text": "{name} is not a text file. Is it the right file?",
    "file.damaged_text": "{name} is {encoding} text, but line {line} is damaged or in another "
    "encoding. " + _SAVE_AS_UTF8,
    "file.unknown_encoding": "{name} is not UTF-8, UTF-16 or Windows-1251 text: one word would "
    "read {word:q}. " + _SAVE_AS_UTF8,
    "file.more_problems": "{name} has {count:,} more problems.",
    "file.unknown_suffix": "A file whose name ends in {suffix:q} can't be written. Use .xlsx or "
    ".csv for the deck, .toml for the board, or .json for both.",
    # A file of the wrong kind.
    "file.is_xls": "{name} is an old Office file (.xls), or has a password. "
    'Open it, and use "Save as" to make an .xlsx file with no password.',
    "file.is_markup": "{name} is a web page or XML. "
    'Open it, and use "Save as" to make an .xlsx or CSV file.',
    "file.is_pdf": "{name} is a PDF. " + _USE_A_SHEET,
    "file.is_picture": "{name} is a picture. " + _USE_A_SHEET,
    "file.is_rtf": "{name} is rich text (.rtf). Save it as plain text.",
    "file.is_ods": "{name} is an OpenDocument file (.ods). " + _SAVE_AS_XLSX,
    "file.is_xlsb": "{name} is a binary workbook (.xlsb). " + _SAVE_AS_XLSX,
    "file.is_numbers": '{name} is a Numbers file. Open it, and use "Export To" to make an Excel '
    "file.",
    "file.is_docx": "{name} is a Word document. Copy its table into a spreadsheet, and save as "
    ".xlsx.",
    "file.is_zip": "{name} is a zip archive, not a workbook. Unpack it first.",
    "file.is_config": '{name} looks like a configuration. A deck has a header with "count" and '
    '"effect", and a board has a "map".',
    "file.is_board": "{name} is a board, not a deck. A deck is an .xlsx or CSV file.",
    "file.is_deck": '{name} is a spreadsheet, not a board. A board is text with a "map".',
    "file.is_game": '{name} is a saved game. Add it with "sobory games import".',
    # JSON.
    "json.empty": "{name} is empty. It must be a JSON object, in braces.",
    "json.not_utf8": "{name} is not UTF-8 text.",
    "json.invalid": "{name} is not valid JSON: {reason}.",
    "json.control": "{name} is not valid JSON: {reason}.",
    "json.repeated_key": "{name} is not valid JSON: the key {key:q} is given twice.",
    "json.not_object": "{name} must be a JSON object, in braces.",
    # TOML.
    "toml.too_long": "{name} has more than {lines:,} lines, or a line of more than {letters:,} "
    "letters. Is it the right file?",
    "toml.deep_key": "{name}: {key:q} has too many dots for a key. Is it the right file?",
    "toml.repeated_key": "{name}: the key {key:q} is given twice. Keep one.",
    "toml.too_deep": "{name} is not valid TOML: its brackets are too deep or its numbers too long. "
    "Mend them.",
    "toml.bad_line": "{name} is not valid TOML: line {line} has {text:q}. {cure}",
    "cure.keep_one": "That is given twice: keep one.",
    "cure.english_key": 'Keys are English words, such as "map" or "language".',
    "cure.slashes": "Write a path with / in place of \\.",
    "cure.quotes": 'Put the text in quotes: "{value}".',
    "cure.leading_zero": "Leave out the 0 in front.",
    "cure.give_value": 'Give a value after the "=", or delete the line.',
    "cure.punctuation": "Check its quotation marks, brackets and commas, and those just above.",
    "cure.key_and_value": 'Write a setting as key = value, and put "#" before a note.',
    # Keys and their values, in TOML or JSON.
    "key.no_tag": '{name} needs "{key}", as text. {cure}',
    "key.unknown": "{key:q} is no known key. {cure}",
    "key.missing": 'it needs the key "{key}".',
    "value.unknown": "{key:q} can't be {value:q}. {cure}",
    "value.wrong_type": "expected {wanted}, got {found}.",
    "value.out_of_range": "expected {wanted} {limit}.",
    "value.wrong_length": "expected {wanted} of length {limit}, got {found}.",
    "value.length_out_of_range": "expected {wanted} of length {limit}.",
    "value.invalid": "{reason}.",
    "type.int": "a whole number",
    "type.float": "a decimal number",
    "type.str": "text",
    "type.bool": "true or false",
    "type.array": "a list",
    "type.object": "a set of keys",
    "type.path": "a path in quotes",
    # The configuration.
    "config.bad_path": "\"{key}\" can't be {text:q}. Write the path in full, or from this file's "
    "folder.",
    "config.oled_address": '"oled.address" must be from 0x08 to 0x77. A module marked 0x78 is at '
    "0x3C.",
    "config.dims_late": '"idle.dim_after_s" is later than "idle.sleep_after_s". A table dims, then '
    "sleeps.",
    "config.low_port": '"phones.port" is below 1024, which only root may use. Try 8080.',
    "config.button_count": '"buttons.{key}" needs three pins, for prev, ok and next, but has '
    "{count}.",
    "config.few_seats": "a game needs buttons at two seats or more. For one set, write "
    'layout = "table".',
    "config.pin_clash": "GPIO{pin} is used by both {first} and {second}. Give {second} another "
    "pin.",
    "config.no_pico_pins": '"pico.{key}" is empty. Give it pins, or write sensors = false.',
    "config.pico_pin_reserved": '"pico.{key}" has GP{pin}, which a Pico keeps for itself. '
    + _PICO_PINS,
    "config.pico_pin_unknown": '"pico.{key}" has GP{pin}, which a Pico lacks. ' + _PICO_PINS,
    "config.pico_pin_twice": '"pico.{key}" has GP{pin} twice. Give each wire a pin of its own.',
    "config.pico_pin_clash": '"pico.{key}" has GP{pin} and so has "pico.{other}". Give each wire a '
    "pin of its own.",
    "config.ignored_key": '"leds.{key}" has no effect beside {other}. Remove one of them.',
    "pin.oled_bus": "the OLED's I²C bus",
    "pin.strip_bus": "the strip's SPI bus",
    "pin.button": 'the button "{button}"',
    "pin.key": '"{key}"',
    # A board that the configured lights or sensors can't serve.
    "wiring.short_edges": '"leds.edge_columns" and "leds.edge_rows" leave too few LEDs for '
    "{columns} columns and {rows} rows. Give each its own stretch, with an LED a cell or more.",
    "wiring.unknown_led_cell": '"leds.map" gives LED {number} to {cell:q}, which is no cell of '
    "this board. {cure}",
    "wiring.skip_beyond_end": '"leds.skip" has LED {number}, but the strip ends at LED {last}. '
    "LEDs beyond the end stay dark anyway, so leave it out.",
    "wiring.unlit_cells": '"leds.{key}" has no LED for {cells}. Add what is missing.',
    "wiring.unlit_arches": '"leds.{key}" has no LED for {cells}. Add what is missing, or write '
    'arches = "none".',
    "wiring.long_strip": 'The strip has {count} LEDs, and "{driver}" can drive {most}. Use fewer, '
    'set "leds.layout" to "edges", or take another "leds.driver".',
    "wiring.low_budget": '"leds.budget_ma" is {budget}, but {count} LEDs draw {dark} mA even when '
    "dark. Raise it to what the strip's supply can give.",
    "wiring.long_switch_map": '"pico.map" has {entries} entries, but {rows} rows and {columns} '
    'columns make {switches} switches. Shorten it, or add pins to "pico.rows" or "pico.columns".',
    "wiring.unsensed_cells": '"pico.map" has no switch for {cells}. Add what is missing, here or '
    'to "pico.ignore".',
    "wiring.small_matrix": "This board needs {height} rows of {width} switches, and {arches} more "
    "for the arches, but the Pico has {rows} rows and {columns} columns. "
    'Add pins to "pico.rows" or "pico.columns", or write a "pico.map".',
    "wiring.unknown_switch_cell": '"pico.{key}" has {cell:q}, which is no cell of this board. '
    "{cure}",
    # A board's map.
    "map.drawing_too_large": "the map is {width:,} × {height:,} symbols. The most is {most} × "
    "{most}, with its margins.",
    "map.land_too_large": "the land is {width} × {height} cells. The most is {most} × {most}.",
    "map.too_large": "the map with its arches is {width} × {height} cells. The most is {most} × "
    "{most}.",
    "map.unknown_symbol": "row {row} of the map has {symbol:q} (U+{unicode:04X}) in place "
    "{column}, which is no map symbol. {cure}",
    "map.ambiguous_symbol": "row {row} of the map has the Cyrillic {symbol:q} in place {column}, "
    'which could be the prince or, as the map has none, the red arch. Type a Latin "P" or "R".',
    "map.uneven_row": "row {row} of the map has {length} symbols, but row {usual_row} has "
    '{usual_length}: {text:q}. Fill the gaps with "{symbol}".',
    "map.no_land": 'the map has no land. Mark a cell with "{symbol}".',
    "map.no_place": 'the map has no {place}. Mark a cell with "{symbol}".',
    "map.few_arches": "the map needs arches of at least two colours. Mark them with R, B, G or Y.",
    "map.broken_arch": "the {colour} arch is drawn in pieces. Put its letters together.",
    "map.cut_off": "no path leads from the city at {city} to {cells}. Join every cell to the rest "
    "by land: a path can't pass through an arch.",
    "list.more": "{first} and {count} more",
    # A spreadsheet.
    "sheet.empty": "{name} is empty. Save it again, with the cards on the sheet.",
    "sheet.too_large": "{name} reaches row {row:,}, column {column:,}, and the most is {rows:,} "
    "rows of {columns} columns. Delete what is not the deck.",
    "sheet.one_column": '{name} has all of each row in column A. Split it with "Text to Columns" '
    'in the "Data" menu.',
    "sheet.no_header": "{name} has no header in its first {rows} rows: row {row} is {text:q}. "
    'Above the cards, name the columns "title", "count" and "effect".',
    "sheet.repeated_column": 'the header has the column "{column}" twice. Rename one.',
    "sheet.unknown_column": "{text:q} is no column. {cure}",
    "sheet.missing_column": 'the header has no column "{column}". Add it, or rename another.',
    "sheet.no_title_column": 'no column names the cards. Add one with the header "title" or '
    '"назва".',
    "sheet.cell_without_header": "{text:q} is in a column with no header ({column}). Give the "
    "column one, or in CSV put text with commas in quotes.",
    "sheet.bad_csv": "{text:q} is not valid CSV. Check its quotation marks: one inside a cell is "
    'written twice, as "".',
    "workbook.damaged": "{name} is damaged, or was not copied whole. " + _SAVE_AS_XLSX,
    "workbook.too_large": "{name} holds far more than a deck: the most is {sheets} sheets and "
    "{size:,} bytes when unpacked. Copy the cards into a new workbook.",
    "workbook.empty": "{name} has no sheet with anything on it that can be read. " + _SAVE_AS_XLSX,
    "workbook.several_decks": "{name} has a deck on each of the sheets {titles:q}. Delete or hide "
    "all but one.",
    "workbook.too_slow": "The table ran out of time or memory for this workbook. Use CSV instead.",
    "cell.too_long": "{text:q} in {column} is longer than {most} letters. Shorten it.",
    "cell.control": "{text:q} in {column} holds a control character. Type it again.",
    "cell.formula_error": "{text:q} in {column} is a formula's error. Type the value itself.",
    "cell.no_result": "{text:q} in {column} is a formula with no saved result. Open the file and "
    "save it again, or type the value itself.",
    "cell.date": "{text:q} in {column} has been turned into a date or a time. " + _FORMAT_AS_TEXT,
    "cell.saved_as_ascii": "{text:q} in {column} lost its letters when it was saved. Save as "
    '"CSV UTF-8", or .xlsx.',
    "cell.lost_letters": "{text:q} in {column} has lost letters to a wrong encoding. Type it "
    "again.",
    "cell.garbled": "{text:q} in {column} was once opened in a wrong encoding. Did you mean "
    "{meant:q}?",
    # A deck and its cards.
    "deck.too_many_rows": "the deck has {count:,} rows of cards. The most is {most:,}.",
    "deck.wrong_size": "the deck has {count} cards. It needs 1 to {most}.",
    "deck.too_much_text": "the deck has more than {most:,} letters. Shorten its texts.",
    "card.no_id": 'the card needs an id or a title. Give it a short name such as "village".',
    "card.repeated_id": "the id {id:q} is used twice. Rename one.",
    "card.invisible_id": "the id {id:q} holds an invisible character. Type it again.",
    "card.no_count": "{card} needs a count. Write how many there are, or delete the row.",
    "card.no_effect": '{card} needs an effect. Write one such as "gain 2 bread".',
    "card.count_is_date": "the count {text:q} has been turned into a date. " + _FORMAT_AS_TEXT,
    "card.bad_count": 'the count {text:q} is not a whole number. Write digits, as in "4".',
    "name.unnamed_card": "the card",
    # An effect as text.
    "effect.too_long": "{text:q} is longer than {most} letters. Shorten it.",
    "effect.too_deep": "{text:q} " + _TOO_DEEP,
    "effect.spare_words": '{text:q} has words to spare. Join effects with "then" or "or", and pair '
    "brackets.",
    "effect.incomplete": '{text:q} is not complete, or has words to spare. Write "{example}".',
    "effect.open_bracket": '{text:q} needs a closing bracket, ")".',
    "effect.missing": '{text:q} lacks an effect at its end. Add one, such as "gain 2 bread".',
    "effect.unknown": "{text:q} is no effect. {cure}",
    "effect.unknown_token": "{text:q} names no token. {cure}",
    "effect.unknown_supply": "{text:q} names no supply. {cure}",
    "effect.unknown_kind": "{text:q} names no kind of thing. {cure}",
    "effect.unpayable": "{text:q} names nothing to pay with. {cure}",
    "effect.bad_amount": "{text:q} needs a number from 1 to {most} in place of {word:q}.",
    "effect.bad_faces": '{text:q} needs die faces, such as "2", "1-3" or "even", in place of '
    "{word:q}.",
    "effect.many_options": "{text:q} is an option too many. A choice can have {most}.",
    "effect.many_buildings": '{text:q} can only be "lose 1 building". Write it twice to lose two.',
    "effect.death_and_ransom": "{text:q} makes {face} both a death and a ransom. Keep the ranges "
    "apart.",
    "effect.second_outcome": "{text:q} gives {face} a second outcome. Keep the ranges apart.",
    "effect.repeated_price": "{text:q} names {thing} twice. Add the amounts up.",
    "effect.no_reward": '{text:q} buys nothing. Add "to" and a reward, or "or" and what happens '
    'otherwise. For a loss that can\'t be refused, write "lose".',
    # An effect as data.
    "data.too_deep": "The effect " + _TOO_DEEP,
    "data.unknown_effect": 'An effect needs the key "do", with a known kind. {cure}',
    "data.effect_keys": "{effect:q} needs these keys and no others: {keys}.",
    "data.outcome_keys": "An outcome of a roll needs these keys and no others: faces, effect.",
    "data.no_parts": "A series, a choice or a roll needs a list of effects. Add one.",
    "data.no_price": 'A price needs something to pay, such as {{"bread": 2}}.',
    "data.bad_amount": "An amount must be a whole number from 1 to {most}.",
    "data.bad_faces": '{word:q} names no die faces. Write "2", "1-3", "even" or "odd".',
    "data.unknown_thing": "{word:q} is no thing. {cure}",
    "data.unknown_kind": "{word:q} is no kind. {cure}",
    "data.unknown_place": "{word:q} is no place. {cure}",
    # An edition, and the store of them.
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
    "store.no_edition": "There is no edition {name:q}. {cure}",
    "store.foreign_file": "{name} was not put there by Sobory Pi. Move it elsewhere, and add it "
    'with "sobory editions import".',
    "cure.none_saved": "None has been saved yet.",
}
