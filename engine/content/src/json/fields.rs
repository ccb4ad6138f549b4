//! An object's fields, in the order written.

use rustc_hash::FxHashMap;

use super::{Node, Text};

/// Most objects are so small that a search from the start beats a hash table, in time and in memory.
const FEW: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    entries: Vec<(Text, Node)>,
    /// Where each key is, if there are more than a few. The box keeps every node small.
    places: Option<Box<FxHashMap<Text, usize>>>,
}

impl Fields {
    pub fn with_capacity(capacity: usize) -> Fields {
        Fields { entries: Vec::with_capacity(capacity), places: None }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn reserve(&mut self, more: usize) {
        self.entries.reserve_exact(more);
    }

    #[inline]
    fn place(&self, key: &str) -> Option<usize> {
        match &self.places {
            Some(places) => places.get(key).copied(),
            None => self.entries.iter().position(|(own, _)| own == key),
        }
    }

    #[inline]
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.place(key).map(|place| &self.entries[place].1)
    }

    #[inline]
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.place(key).map(|place| &mut self.entries[place].1)
    }

    /// A key that is taken keeps its place.
    pub fn insert(&mut self, key: Text, value: Node) {
        match self.get_mut(&key) {
            Some(field) => *field = value,
            None => self.push(key, value),
        }
    }

    /// For a key that is not taken.
    #[inline]
    pub fn push(&mut self, key: Text, value: Node) {
        if let Some(places) = &mut self.places {
            places.insert(key.clone(), self.entries.len());
        }
        self.entries.push((key, value));
        if self.entries.len() == FEW + 1 {
            self.note_places();
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let place = self.place(key)?;
        let (_, value) = self.entries.remove(place);
        if let Some(places) = &mut self.places {
            places.remove(key);
            places.values_mut().for_each(|later| *later -= usize::from(*later > place));
        }
        Some(value)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str, &Node) -> bool) {
        let before = self.entries.len();
        self.entries.retain(|(key, value)| keep(key, value));
        if self.entries.len() != before {
            self.note_places();
        }
    }

    fn note_places(&mut self) {
        let keys = self.entries.iter().map(|(key, _)| key.clone());
        self.places = (self.entries.len() > FEW).then(|| Box::new(keys.zip(0..).collect()));
    }

    pub fn entries(&self) -> &[(Text, Node)] {
        &self.entries
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Text, &mut Node)> {
        self.entries.iter_mut().map(|(key, value)| (&*key, value))
    }

    pub fn values(&self) -> impl Iterator<Item = &Node> {
        self.entries.iter().map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        self.entries.iter_mut().map(|(_, value)| value)
    }
}

impl IntoIterator for Fields {
    type Item = (Text, Node);
    type IntoIter = std::vec::IntoIter<(Text, Node)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl FromIterator<(Text, Node)> for Fields {
    fn from_iter<I: IntoIterator<Item = (Text, Node)>>(entries: I) -> Fields {
        let entries = entries.into_iter();
        let mut fields = Fields::with_capacity(entries.size_hint().0);
        entries.for_each(|(key, value)| fields.insert(key, value));
        fields
    }
}
