//! Many short lists in one array.

use std::ops::Index;

#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    values: Vec<T>,
    /// Where each list begins, and where the last one ends.
    starts: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { values: Vec::new(), starts: vec![0] }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len() as u32).map(|list| &self[list])
    }
}

impl Lists<u32> {
    /// `len` lists from pairs of a list's number and a value. The values keep their order.
    pub fn grouped(len: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; len + 1];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 1] += 1);
        (0..len).for_each(|list| starts[list + 1] += starts[list]);
        let (mut values, mut next) = (vec![0; starts[len] as usize], starts.clone());
        for (list, value) in pairs {
            values[next[list as usize] as usize] = value;
            next[list as usize] += 1;
        }
        Lists { values, starts }
    }
}

impl<T> Index<u32> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: u32) -> &[T] {
        &self.values[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Lists::default();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}
