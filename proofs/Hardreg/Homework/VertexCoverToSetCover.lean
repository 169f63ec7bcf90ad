/-!
# Vertex Cover → Set Cover

Some k vertices touch every edge exactly when some k of the sets built below hold every element.

This is the worked example of `docs/reference/lean.md`, and follows the model solution in
`examples/homework/vertex_cover_to_set_cover`. The checker does not use it. It states its own two
problems, because `Hardreg.Rule` speaks only of the six that a certificate can hold.
-/
namespace Hardreg.Homework.VertexCoverToSetCover

/-! ## The problems

Lean cannot check that these say what you mean. Compare each `Solves` with `violation` in Python.
-/

/-- At most `k` of the indices `0, ..., n - 1`, in any order and with no repeats. -/
def Selects (n k : Nat) (chosen : List Nat) : Prop :=
  chosen.Nodup ∧ (∀ i ∈ chosen, i < n) ∧ chosen.length ≤ k

structure VertexCover where
  n : Nat
  edges : List (Nat × Nat)
  k : Nat

def VertexCover.Solves (graph : VertexCover) (vertices : List Nat) : Prop :=
  Selects graph.n graph.k vertices ∧ ∀ edge ∈ graph.edges, ∃ v ∈ vertices, v = edge.1 ∨ v = edge.2

structure SetCover where
  n : Nat
  sets : List (List Nat)
  k : Nat
  -- So that `#guard` can compare a target with the one that Python builds.
  deriving DecidableEq

def SetCover.Solves (cover : SetCover) (sets : List Nat) : Prop :=
  Selects cover.sets.length cover.k sets ∧ ∀ e < cover.n, ∃ j ∈ sets, e ∈ cover.sets[j]!

/-! ## Construction -/

/-- The elements are the edges, the sets are the vertices, and the limit `k` stays. -/
def forward (graph : VertexCover) : SetCover where
  n := graph.edges.length
  sets := (List.range graph.n).map fun v =>
    (List.range graph.edges.length).filter fun e => v = graph.edges[e]!.1 ∨ v = graph.edges[e]!.2
  k := graph.k

/-- Vertex `v` and its set have the same index, so neither map has anything to do. -/
def embed (_graph : VertexCover) (vertices : List Nat) : List Nat := vertices

def decode (_graph : VertexCover) (sets : List Nat) : List Nat := sets

variable {graph : VertexCover} {vertices sets : List Nat}

/-! Both directions use only these facts about the sets, and not how they are built. -/

theorem one_set_per_vertex : (forward graph).sets.length = graph.n := by
  simp [forward]

/-- The set of a vertex holds the edges that it touches. Past the end, `[v]!` is the empty list. -/
theorem mem_set {v e : Nat} (vertex : v < graph.n) (edge : e < graph.edges.length) :
    e ∈ (forward graph).sets[v]! ↔ v = graph.edges[e].1 ∨ v = graph.edges[e].2 := by
  simp [forward, vertex, edge]

/-! ## Completeness -/

/-- Take the sets of the vertices in a vertex cover. -/
theorem complete (solves : graph.Solves vertices) :
    (forward graph).Solves (embed graph vertices) := by
  obtain ⟨⟨distinct, inside, few⟩, touches⟩ := solves
  refine ⟨⟨distinct, one_set_per_vertex ▸ inside, few⟩, fun e element => ?_⟩
  -- Each edge has an end among those vertices,
  obtain ⟨v, chosen, isEnd⟩ := touches graph.edges[e] (List.getElem_mem element)
  -- so each element is in one of those sets.
  exact ⟨v, chosen, (mem_set (inside v chosen) element).mpr isEnd⟩

/-! ## Soundness -/

/-- Take the vertices whose sets were chosen. This is for any set cover, not just `embed`'s. -/
theorem sound (solves : (forward graph).Solves sets) : graph.Solves (decode graph sets) := by
  obtain ⟨⟨distinct, inside, few⟩, holds⟩ := solves
  rw [one_set_per_vertex] at inside
  refine ⟨⟨distinct, inside, few⟩, fun edge isEdge => ?_⟩
  obtain ⟨e, element, rfl⟩ := List.getElem_of_mem isEdge
  -- Each element is in a chosen set,
  obtain ⟨v, chosen, held⟩ := holds e element
  -- so each edge has a chosen end.
  exact ⟨v, chosen, (mem_set (inside v chosen) element).mp held⟩

/-! ## The theorem -/

theorem same_answer (graph : VertexCover) :
    (∃ vertices, graph.Solves vertices) ↔ ∃ sets, (forward graph).Solves sets :=
  ⟨fun ⟨_, solves⟩ => ⟨_, complete solves⟩, fun ⟨_, solves⟩ => ⟨_, sound solves⟩⟩

/-! ## Examples

The theorem would also hold if both `Solves` were always true, or always false. A YES and a NO rule
that out.
-/

example : ∃ sets, (forward ⟨3, [(0, 1), (1, 2)], 1⟩).Solves sets :=
  (same_answer _).mp ⟨[1], by simp [VertexCover.Solves, Selects]⟩

example : ¬ ∃ sets, (forward ⟨2, [(0, 1)], 0⟩).Solves sets :=
  mt (same_answer _).mpr (by simp +contextual [VertexCover.Solves, Selects])

end Hardreg.Homework.VertexCoverToSetCover
