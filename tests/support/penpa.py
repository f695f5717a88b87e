"""Builds Penpa+ links for tests; the product only reads them."""

import base64
import json
import zlib


def penpa_text(puzzle):
    width, height = puzzle.cols + 4, puzzle.rows + 4
    layer = {"zY": {}, "z1": {}, "zN": {}}
    board = []
    for row, line in enumerate(puzzle.squares, 2):
        for col, square in enumerate(line, 2):
            board.append(index := row * width + col)
            if isinstance(square, int):
                layer["zN"] |= {index: [str(square), 1, "1"]} if square else {}
                continue
            layer["zY"][index] = [1, "kakuro", 2]
            for corner, clue in ((1, square.across), (2, square.down)):
                layer["z1"] |= (
                    {4 * (width * height + index) + corner: [str(clue), 4]} if clue else {}
                )
    drawing = json.dumps(layer)
    for key in layer:
        drawing = drawing.replace(f'"{key}"', key)
    steps = [after - before for before, after in zip([0, *board], board, strict=False)]
    return "\n".join([f"square,{puzzle.cols},{puzzle.rows},38", "[]", "", drawing, "", str(steps)])


def penpa_link(text):
    packer = zlib.compressobj(wbits=-15)
    packed = packer.compress(text.encode()) + packer.flush()
    return "https://swaroopg92.github.io/penpa-edit/#m=edit&p=" + base64.b64encode(packed).decode()
