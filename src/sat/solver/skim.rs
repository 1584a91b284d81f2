//! Finds the conflicts in varisat's binary proof without decoding its clauses, which is far quicker
//! than a full parse. It knows the format of the one release that the lab pins.

/// Takes one step off `bytes`, and says whether it learns a clause. `None` if the step is cut short.
pub(super) fn is_conflict(bytes: &mut &[u8]) -> Option<bool> {
    // A step is a code, and then numbers, or lists of them after their length.
    match number(bytes)? {
        0 | 2 => skip(bytes, 2)?,
        1 | 3..=6 | 13 => skip(bytes, 1)?,
        code @ (7 | 8 | 17) => {
            skip_list(bytes, 1)?;
            // A clause that is merely shortened follows from one other; a learnt one takes more.
            return Some(skip_list(bytes, 1)? > 1 && code != 17);
        }
        9 => _ = skip_list(bytes, 2)?,
        10..=12 | 14..=16 => _ = skip_list(bytes, 1)?,
        _ => {}
    }
    Some(false)
}

/// The bytes of the next number: one more than the zeros with which its bits begin.
fn width(bytes: &[u8]) -> Option<usize> {
    match *bytes.first()? {
        0 => Some(9 + usize::from(bytes.get(1)? & 1 == 0)),
        low => Some(low.trailing_zeros() as usize + 1),
    }
}

fn number(bytes: &mut &[u8]) -> Option<u64> {
    let digits = bytes.split_off(..width(bytes)?)?;
    let bits = digits.iter().rfold(0, |bits, &digit| bits << 8 | u128::from(digit));
    Some((bits >> digits.len()) as u64)
}

fn skip(bytes: &mut &[u8], count: u64) -> Option<()> {
    (0..count).try_for_each(|_| bytes.split_off(..width(bytes)?).map(drop))
}

/// Skips a list whose entries have so many numbers each, and returns its length.
fn skip_list(bytes: &mut &[u8], numbers: u64) -> Option<u64> {
    let len = number(bytes)?;
    skip(bytes, len * numbers).map(|()| len)
}

#[cfg(test)]
mod tests {
    use varisat::{Lit, Var};
    use varisat_internal_proof::binary_format::write_step;
    use varisat_internal_proof::{DeleteClauseProof, ProofStep::*};

    use super::*;

    #[test]
    fn every_kind_of_step_is_skipped_whole_or_not_at_all() {
        let (var, clause) = (Var::from_index(300), &[1, -70, 100_000].map(Lit::from_dimacs)[..]);
        let hashes = &[0, 1 << 55, 1 << 56, 1 << 62, u64::MAX][..];
        let deleted = |proof| DeleteClause { clause, proof };
        let learnt = [true, false].map(|redundant| AtClause {
            redundant,
            clause,
            propagation_hashes: hashes,
        });
        let others = [
            SolverVarName { global: var, solver: Some(var) },
            SolverVarName { global: var, solver: None },
            UserVarName { global: var, user: Some(var) },
            UserVarName { global: var, user: None },
            DeleteVar { var },
            ChangeSamplingMode { var, sample: true },
            ChangeSamplingMode { var, sample: false },
            AddClause { clause },
            AtClause { redundant: true, clause, propagation_hashes: &hashes[..1] },
            UnitClauses { units: &[(clause[2], u64::MAX), (clause[0], 5)] },
            deleted(DeleteClauseProof::Redundant),
            deleted(DeleteClauseProof::Simplified),
            deleted(DeleteClauseProof::Satisfied),
            ChangeHashBits { bits: 12 },
            Model { assignment: clause },
            Assumptions { assumptions: &[] },
            FailedAssumptions { failed_core: clause, propagation_hashes: hashes },
            End,
        ];
        for (index, step) in learnt.iter().chain(&others).enumerate() {
            let mut bytes = Vec::new();
            write_step(&mut bytes, step).unwrap();
            let mut rest = &bytes[..];
            assert_eq!((is_conflict(&mut rest), rest.len()), (Some(index < 2), 0), "{step:?}");
            assert!((0..bytes.len()).all(|cut| is_conflict(&mut &bytes[..cut]).is_none()));
        }
    }
}
