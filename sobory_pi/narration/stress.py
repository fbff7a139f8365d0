def stressed(s: str) -> str:
    return s
