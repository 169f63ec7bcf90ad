"""Matrix Market coordinates of [A b], with the facts as comments."""

from hardreg.exporters.contents import Contents, text_file


def render(contents: Contents) -> dict[str, bytes]:
    A, b = contents.instance.A, contents.instance.b
    text = contents.decimals([*A.values(), *b])
    entries = [
        f"{i + 1} {j + 1} {text[value]}"
        for i, row in enumerate(A.rows())
        for j, value in (*row.items(), (A.width, b[i]))
        if value
    ]
    head = ["%%MatrixMarket matrix coordinate real general", "% The last column is b."]
    size = f"{A.height} {A.width + 1} {len(entries)}"
    return {"": text_file([*head, *contents.comments("%"), size, *entries])}
