"""Matrix Market coordinates of [A b], with the facts as comments."""

from hardreg.formats.export.parcel import Parcel, text_file


def render(parcel: Parcel) -> dict[str, bytes]:
    A, b = parcel.instance.A, parcel.instance.b
    text = parcel.decimals([*A.values(), *b])
    entries = [
        f"{i + 1} {j + 1} {text[value]}"
        for i, row in enumerate(A.rows())
        for j, value in (*row.items(), (A.width, b[i]))
        if value
    ]
    head = ["%%MatrixMarket matrix coordinate real general", "% The last column is b."]
    size = f"{A.height} {A.width + 1} {len(entries)}"
    return {"": text_file([*head, *parcel.comments("%"), size, *entries])}
