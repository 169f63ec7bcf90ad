from pathlib import Path

import click

import hardreg
from hardreg.cli import options
from hardreg.cli.output import answer_first, complain, print_json, say


@options.command("export")
@click.argument("paths", metavar="FILE.json...", nargs=-1, required=True, type=options.PATH)
@options.output("OUT", "The file; or the folder, for several inputs.", required=True)
@click.option("--format", metavar="NAME", help="npz, csv, mtx, lp, smt2 or lrat.")
@click.option("--with-answer", is_flag=True, help="Add the answer, a solution and the loss gap.")
@click.option("--round", "rounding", is_flag=True, help="Round what the format cannot hold.")
def command(
    paths: tuple[Path, ...],
    output: Path,
    force: bool,
    format: str | None,
    as_json: bool,
    **contents: bool,
) -> None:
    """Write instances, or a certificate's proof, for other tools.

    \b
    Example: hardreg export shifts.json -o shifts.npz
    Folders: hardreg export instances --format mtx --with-answer -o suite
    """
    from hardreg.checker.reading import load
    from hardreg.exporters import claim_export
    from hardreg.formats.files import Outputs, make_folder
    from hardreg.formats.folders import find_files

    inputs, passed_over = find_files(paths, with_instances=True)
    into_folder = inputs != [paths[0]] or output.is_dir()
    format = format or ("npz" if into_folder else None)
    outputs = Outputs(inputs, overwrite=force, makes_folders=into_folder)
    names = [output / f"{path.stem}.{format}" if into_folder else output for path in inputs]
    files = {name: claim_export(outputs, name, format) for name in names}
    # Those that may clash go first, so that a refusal comes before anything new is written.
    due = sorted(zip(inputs, names, strict=True), key=lambda pair: not pair[1].exists())
    done = set[Path]()
    with answer_first(has_answer=lambda: bool(done)):
        for path, name in due:
            item = load(path)
            if into_folder:
                make_folder(output)
            hardreg.export(item, name, format=format, overwrite=force, **contents)
            done.add(name)
    written = [file for name in names if name in done for file in files[name]]
    if as_json:
        print_json({"files": list(map(str, written)), "passed_over": passed_over})
        return
    for path in written:
        say(path)
    for other, reason in passed_over.items():
        complain(f"{other}: passed over: {reason}")
