"""The soundness argument of the two clique rules, and their symbols, for one graph."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

from hardreg.algebra.least_squares import best_fit
from hardreg.explorer.reasons.fits import least_loss, needed_loss, setting_of
from hardreg.explorer.reasons.soundness import lines
from hardreg.explorer.reasons.step import BY_THEOREM, Reason, contradiction, parts
from hardreg.explorer.words import MINUS, TIMES, listing, lower_bound, number, numbered
from hardreg.problems.base import counted
from hardreg.problems.exact import as_integers, to_text
from hardreg.reductions import clique_rule, clique_to_robust, clique_to_sparse
from hardreg.reductions.clique_blocks import Blocks
from hardreg.reductions.gadgets import indicator
from hardreg.reductions.registry import is_ours
from hardreg.reductions.rule import Stage

_MOST_CHOICES = 20_000
_MOST_COLUMNS = 100  # for exact least squares


def pair_costs(stage: Stage) -> dict[str, Any] | None:
    """For Play, how a clique rule turns weights into a loss: `base` + `rate` times the costs."""
    if not isinstance(stage.rule, clique_rule.CliqueRule) or not is_ours(stage.rule):
        return None
    argument, graph = CliqueArgument(stage), stage.source
    blocks = argument.blocks
    if blocks.impossible:
        return None
    scale, shift, edge_cost = 0, 0, "0"
    if graph.max_weight is not None:
        (*weights, _), scale = as_integers([*graph.weights.values(), graph.max_weight])
        shift = -min([0, *weights])
        edge_cost = "its weight" + f" {TIMES} {scale}" * (scale > 1) + f" + {shift}" * (shift > 0)
    why = ", which makes every cost a whole number from 0 up" * (scale > 1 or shift > 0)
    return {
        "base": to_text(blocks.total()),
        "rate": to_text(argument.rate),
        "penalty": to_text(blocks.barred),
        "edges": {f"{u},{v}": to_text(blocks.cost(u, v)) for u, v, _ in graph.edges},
        "edgeCost": edge_cost + why,
    }


class CliqueArgument:
    """A *choice* is one vertex from each block."""

    def __init__(self, stage: Stage) -> None:
        assert isinstance(stage.rule, clique_rule.CliqueRule)
        self.rule = stage.rule
        self.graph, self.target = stage.source, stage.target
        self.blocks = Blocks(self.graph)
        self.rows = self.target.origins.rows
        self.sums = lines(self.rows, clique_to_sparse.ONE_EACH, clique_to_robust.ONE_EACH)
        self.pins = lines(self.rows, clique_to_robust.PIN)
        # What one unit of cost adds to the loss.
        self.rate = self.rule.threshold(0, 1) - self.rule.threshold(0, 0)

    def symbols(self) -> dict[str, str]:
        blocks, rule = self.blocks, self.rule
        if blocks.impossible:
            return {
                "W": "the weight limit",
                "T": "the cost of all pairs of vertices; here the rule needs none, since no k "
                "vertices can be light enough",
            }
        T, beta = blocks.total(), self.target.b[self.sums[0]]
        reaches = [max(rule.reach(*load) for load in block) for block in blocks.loads()]
        symbols = {
            "block|blocks": f"one of {blocks.k} copies of the vertices, with a column for each",
            "cost|costs": f"for two vertices in different blocks, {self._edge_cost}; a missing "
            f"edge costs {blocks.barred}, which is more than a whole clique may",
            "barred": "not an edge, too heavy, one vertex twice, or out of order",
            "W": f"the most that a clique may cost, here {blocks.W}",
            "T": f"the costs of all pairs of vertices in different blocks, added up: here {T}",
            "U": f"the least loss that a NO can have, here {rule.no_level(T, blocks.W)}",
            "n": f"the number of vertices, here {blocks.n}",
            "K": "a choice of one vertex from each block",
            "G": "for one block, a bound on how hard the pair rows can pull on the x of any of "
            f"its vertices: here {listing(map(str, reaches))}",
            "β": f"the number in a block's row, here {beta}",
        }
        if self.pins:
            symbols["C"] = f"the number in a pin, here {self.target.A.row(self.pins[0])[0]}"
        return symbols

    @property
    def _edge_cost(self) -> str:
        if self.graph.max_weight is None:
            return "0 if an edge joins them"
        costs = ((self.blocks.cost(u, v), weight) for u, v, weight in self.graph.edges)
        if all(cost in (weight, self.blocks.barred) for cost, weight in costs):
            return "their edge's weight"
        return "their edge's weight, scaled and shifted to a whole number"

    def steps(self) -> Iterator[Reason]:
        blocks, target = self.blocks, self.target
        if blocks.impossible:
            yield contradiction(
                needed_loss(target),
                f"Every x has a loss of {number(least_loss(target, [0], []))}.",
                ["row:0"],
                "The rule sees that no clique can do, and writes one row that nothing fits.",
            )
            return
        T = blocks.total()
        yield self._one_from_each_block()
        yield self._pair_rows()
        cost, choice = blocks.W + 1, None
        if blocks.n**blocks.k <= _MOST_CHOICES and target.A.width <= _MOST_COLUMNS:
            cost, choice = min(
                (self._cost(c), c) for c in product(range(blocks.n), repeat=blocks.k)
            )
        loss = T + self.rate * cost
        total = f"{T} + {self.rate} {TIMES} {cost} = {loss}"
        # The rule sets U this far below the loss of a choice that is just too dear.
        gain = T + self.rate * (blocks.W + 1) - self.rule.no_level(T, blocks.W)
        bound = (
            "the rows that fix the blocks hold such large numbers that a move soon costs more than "
            f"it saves, and no choice gains more than {gain}"
        )
        if choice is None:
            yield Reason(
                "Every choice is too dear",
                f"A choice that cost at most W would be a solution of the source. So each costs "
                f"{cost} or more, and its loss is at least {total}.",
                symbols="W",
                rests_on=BY_THEOREM,
            )
            moved = Reason(
                "Moving x gains little", f"x need not be 0 or 1, but {bound}.", rests_on=BY_THEOREM
            )
        else:
            cheapest, moved = self._cheapest(choice, total, bound)
            yield cheapest
        yield moved
        yield contradiction(
            needed_loss(target),
            f"Every x has a loss of at least {loss} {MINUS} {gain} = {loss - gain}.",
            moved.lit,
            f"Every choice has a loss of at least {total}, moving x gains at most {gain}, "
            f"and the threshold is {number(target.threshold)}.",
            setting=moved.setting,
        )

    def _cost(self, choice: Sequence[int]) -> int:
        return sum(self.blocks.cost(u, v) for u, v in combinations(choice, 2))

    def _one_from_each_block(self) -> Reason:
        target, first = self.target, self.blocks.columns(0)
        sums = [i for i in self.sums if self.rows[i].parts == (0,)]
        above = f"above the threshold of {number(target.threshold)}"
        if self.pins:
            rows = [*sums, *self.pins[: len(first)]]
            least = lower_bound(least_loss(target, rows[1:], first), target.threshold)
            text = (
                f"The lit rows say that block 1's x add up to 1, and pin each of them to 0. If no "
                f"pin is ignored, they add at least {least} to the loss, {above}, even with one of "
                f"the {len(sums)} sums ignored. The budget of {target.k} is one row for each "
                "block, so each ignores exactly one pin. That chooses a vertex."
            )
        else:
            rows = self.sums
            text = (
                f"Each lit row says that one block's x add up to 1. If they are all 0, it adds "
                f"{number(least_loss(target, sums, []))} to the loss, {above}. So each block has a "
                f"non-zero, and the budget of {target.k} allows just one. That chooses a vertex."
            )
        return Reason("x chooses one vertex in each block", text, parts("row", rows))

    def _pair_rows(self) -> Reason:
        blocks, A = self.blocks, self.target.A
        samples: list[int] = []
        told = []
        for role in clique_rule.EDGE, clique_rule.BARRED:
            played = lines(self.rows, role)
            played.sort(
                key=lambda i: self.rows[i].parts[0] >= self.rows[i].parts[1]
            )  # in order first
            if played:
                own = [i for i in played if A.row(i).keys() == A.row(played[0]).keys()]
                samples += own
                told.append(self._adds(own))
        return Reason(
            "The loss counts what the choice costs",
            f"Say that x is 0 or 1. A pair of vertices adds its cost to the loss, or "
            f"{self.rate + 1} times its cost if both are chosen{': ' * bool(told)}{listing(told)}. "
            f"So a choice has the loss T + {self.rate} {TIMES} the cost of its own pairs, where "
            f"T = {blocks.total()}.",
            parts("row", samples),
            symbols="T",
        )

    def _adds(self, rows: Sequence[int]) -> str:
        """What the rows of one pair add to the loss, without its ends and with both."""
        A, b = self.target.A, self.target.b
        neither, both = (
            sum((x * sum(A.row(i).values()) - b[i]) ** 2 for i in rows) for x in (0, 1)
        )
        return f"{numbered('row', rows)} add{'s' * (len(rows) == 1)} {neither} or {both}"

    def _cheapest(self, choice: Sequence[int], total: str, bound: str) -> Iterator[Reason]:
        blocks, target = self.blocks, self.target
        columns = [blocks.columns(block)[v] for block, v in enumerate(choice)]
        costs = [str(blocks.cost(u, v)) for u, v in combinations(choice, 2)]
        added = f"{' + '.join(costs)} = " if len(costs) > 1 else ""
        pairs = [
            i for i, row in enumerate(target.A.rows()) if len(row) == 2 and {*row} <= {*columns}
        ]
        lit = [*parts("row", pairs), *parts("column", columns)]
        ones = indicator(columns, target.A.width)
        yield Reason(
            "The cheapest choice",
            f"Of all {counted(blocks.n**blocks.k, 'choice')}, the cheapest is "
            f"{listing(self.graph.describe(choice))}. It costs {added}{self._cost(choice)}, which "
            f"is more than W = {blocks.W}. With x = 1 on those vertices, the loss is {total}.",
            lit,
            setting=setting_of(ones),
            symbols="W",
        )
        moved = best_fit(target, [self.pins[j] for j in columns] if self.pins else columns)
        yield Reason(
            "Moving x gains little",
            f"x need not be exactly 0 or 1. The best x for this choice brings the loss down to "
            f"{number(target.loss(moved))}. In general, {bound}.",
            lit,
            setting=setting_of(moved),
            rests_on="exact arithmetic for this x, and the rule's theorem for every other choice",
        )
