/- `lean --run check-lrat.lean CNF LRAT` puts a proof to the verified checker in Lean's standard library. -/
import Std.Tactic.BVDecide.LRAT

open Std.Tactic.BVDecide

/-- The clause on a line of DIMACS, unless that is a comment or the header. -/
def clause (line : String) : Option (List (Nat × Bool)) := do
  let numbers ← (line.splitOn " ").mapM String.toInt?
  return numbers.dropLast.map fun number => (number.natAbs - 1, decide (number > 0))

def main (files : List String) : IO Unit := do
  let lines ← IO.FS.lines files[0]!
  let proof ← LRAT.loadLRATProof files[1]!
  IO.println (if LRAT.check proof ⟨lines.filterMap clause⟩ then "s VERIFIED" else "s NOT VERIFIED")
