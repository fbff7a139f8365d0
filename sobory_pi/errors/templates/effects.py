"""Messages about a card's effect."""

_TOO_DEEP = "has effects nested more than {most} deep. Make it simpler, or make it two cards."

TEMPLATES = {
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
    "effect.bad_faces": '{text:q} needs die faces, each only once, such as "2", "1-3", "1, 4" or '
    '"even", in place of {word:q}.',
    "effect.many_options": "{text:q} is an option too many. A choice can have {most}.",
    "effect.many_buildings": '{text:q} can only be "lose 1 building". Write it twice to lose two.',
    "effect.death_and_ransom": "{text:q} makes {face} both a death and a ransom. Keep the ranges "
    "apart.",
    "effect.second_outcome": "{text:q} gives {face} a second outcome. Keep the ranges apart.",
    "effect.repeated_price": "{text:q} names {thing} twice. Add the amounts up.",
    "effect.no_reward": '{text:q} buys nothing. Add "to" and a reward, or "or" and what happens '
    'otherwise. For a loss that can\'t be refused, write "lose".',
    "effect.other_player": "{text:q} touches another player, and the table can play a card only "
    'for whoever drew it. Make it a text card: write "text" as the effect, and these words as '
    "the card's text.",
    "effect.condition": "{text:q} has a condition that the table can't check. It knows only \"if "
    'none" after a single loss, as in "lose 1 bread, if none lose 1 rumour". For any other, write '
    '"text" as the effect.',
    # An effect that could mean two things.
    "effect.gain_or_lose": '{text:q} may be a gain or a loss. Write "gain" or "lose".',
    "effect.loss_as_price": "{text:q} lets the player choose a loss. If it is a price, write it as "
    '"pay 2 bread to gain 1 icon".',
    "effect.exception": "{text:q} makes an exception. Name each thing that is meant instead.",
    "effect.unclear_list": '{text:q} mixes "and" with "or". Repeat the verb, and put brackets '
    "round what belongs together.",
    "effect.unclear_amount": "{text:q} doesn't say how many of {word:q}. Give it a number.",
    "effect.unclear_faces": "{text:q} doesn't say where the threat's faces end. Put a semicolon "
    "before the next outcome.",
    "effect.unclear_otherwise": '{text:q} may be a choice or not. Write "or" if the player '
    'chooses, or "if none" for a player who has nothing to lose.',
    "effect.unclear_cannot": "{text:q} doesn't say what happens to a player who has some, but too "
    'few. Write "if none" to take what they have, or "pay" and "or" to let them choose.',
    "effect.unclear_may": "{text:q} doesn't say whether the player may refuse every option. Leave "
    'out "may", and end with "or nothing" if they may.',
    "effect.unclear_reach": "{text:q} may happen always, or only with what comes before it. Put "
    "brackets round what belongs together.",
    "effect.river_in_list": "{text:q} lists a river with another token. Give the river a verb of "
    'its own: "lay river" or "lay river here".',
    # An effect as data.
    "data.too_deep": "The effect " + _TOO_DEEP,
    "data.unknown_effect": 'An effect needs the key "do", with a known kind. {cure}',
    "data.effect_keys": "{effect:q} needs these keys and no others: {keys}.",
    "data.outcome_keys": "An outcome of a roll needs these keys and no others: faces, effect.",
    "data.no_parts": "A series, a choice or a roll needs a list of effects. Add one.",
    "data.no_loss": 'The key "loss" needs an effect that loses something.',
    "data.no_price": 'A price needs something to pay, such as {{"bread": 2}}.',
    "data.bad_amount": "An amount must be a whole number from 1 to {most}.",
    "data.bad_faces": '{word:q} names no die faces. Write "2", "1-3", "1 or 4", "even" or "odd".',
    "data.unknown_thing": "{word:q} is no thing. {cure}",
    "data.unknown_kind": "{word:q} is no kind. {cure}",
    "data.unknown_place": "{word:q} is no place. {cure}",
}
