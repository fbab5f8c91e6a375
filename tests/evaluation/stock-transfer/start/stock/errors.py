CODES = {
    "bad_quantity": "The quantity must be positive.",
    "short": "There is not enough in stock.",
}


class StockError(Exception):
    def __init__(self, code):
        super().__init__(CODES[code])
        self.code = code
