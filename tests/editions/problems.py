def cure_of(problem):
    """Returns what follows the first sentence, which gives the cause."""
    return str(problem).partition(". ")[2]
