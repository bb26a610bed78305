from socratic_acp.locales import Phrases


class Trouble(Exception):
    """Something that the reader can understand and act on, named by its key in the locales."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def explain(self, phrases: Phrases) -> str:
        return phrases(self.key, **self.values)
