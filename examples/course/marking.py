"""What the lessons share: the broken rules, and a judge of your counterexamples."""

from pathlib import Path

from hardreg.explorer import explore
from hardreg.reductions.loading import load_rule

BROKEN_RULES = Path(__file__).parents[1] / "broken_rules"


def broken(name):
    return load_rule(str(BROKEN_RULES / f"{name}.py"))


def show(page, file):
    page.save(file, overwrite=True)
    print(f"Open {file} in a browser.")


def try_instance(name, instance):
    """Say whether the instance exposes the broken rule. If it does, write a page that shows how."""
    page = explore(instance, via=broken(name), title=name)
    if not page.faults:
        print(f"{name}: not yet. The rule gets this instance right.")
        return False
    print(f"{name}: found! {page.faults[0]}")
    show(page, f"{name}.html")
    return True


def try_solution(name, instance, x):
    """Say whether x solves the rule's target, and yet decodes to no solution of the instance."""
    rule = broken(name)
    if fault := rule.target(instance).violation(x):
        print(f"{name}: not yet. This x does not solve the target: {fault}.")
        return False
    if fault := instance.violation(rule.decode(instance, x)):
        print(f"{name}: found! What x decodes to is no solution: {fault}.")
        return True
    print(f"{name}: not yet. This x decodes correctly.")
    return False
