use crate::error::{Error, Result, require};
use crate::{Factor, Scale, Traits};

pub(crate) const MOST_ITEMS: usize = 10_000;

/// One question of an [`Inventory`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    name: String,
    trait_index: usize,
    reversed: bool,
}

impl Item {
    /// The name, which is also its column's in a file of answers.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The position of the trait that it measures.
    pub fn trait_index(&self) -> usize {
        self.trait_index
    }

    /// Whether agreeing means less of the trait.
    pub fn is_reversed(&self) -> bool {
        self.reversed
    }
}

/// A questionnaire's key: which trait each item measures, in which direction, on what scale.
#[derive(Debug, Clone, PartialEq)]
pub struct Inventory {
    traits: Traits,
    scale: Scale,
    items: Vec<Item>,
    /// Whether the items have a published order, by which unnamed columns can be told.
    #[cfg_attr(not(feature = "csv"), allow(dead_code))]
    pub(crate) ordered: bool,
}

impl Inventory {
    /// A key from `(item, trait, reversed)` triples. Traits that no item measures are left out.
    ///
    /// # Errors
    /// On an unknown trait, a blank or repeated item, and unless there are 1 to 10,000 items.
    pub fn new<'a>(
        traits: &Traits,
        scale: Scale,
        key: impl IntoIterator<Item = (&'a str, &'a str, bool)>,
    ) -> Result<Self> {
        let mut items = Vec::new();
        let mut names = std::collections::BTreeSet::new();
        let mut used = vec![false; traits.count()];
        for (name, measures, reversed) in key {
            let name = name.trim();
            require(!name.is_empty(), "an item needs a name")?;
            require(items.len() < MOST_ITEMS, "an inventory can have at most 10,000 items")?;
            if !names.insert(name.to_lowercase()) {
                return Err(Error::Invalid(format!("item {name:?} is keyed twice")));
            }
            let trait_index = traits.index_of(measures)?;
            used[trait_index] = true;
            items.push(Item { name: name.to_owned(), trait_index, reversed });
        }
        require(!items.is_empty(), "an inventory needs at least one item")?;
        for item in &mut items {
            item.trait_index = used[..item.trait_index].iter().filter(|&&used| used).count();
        }
        let measured = traits.names().iter().zip(used).filter_map(|(name, used)| used.then_some(name));
        Ok(Self { traits: Traits::new(measured)?, scale, items, ordered: false })
    }

    /// The Ten-Item Personality Inventory (Gosling, Rentfrow and Swann 2003), with the items
    /// `TIPI1` to `TIPI10` answered from 1 to 7. Its fifth scale is emotional stability, which is
    /// turned round here to give neuroticism.
    pub fn tipi() -> Self {
        use Factor::*;
        let key = [
            (Extraversion, false),
            (Agreeableness, true),
            (Conscientiousness, false),
            (Neuroticism, false),
            (Openness, false),
            (Extraversion, true),
            (Agreeableness, false),
            (Conscientiousness, true),
            (Neuroticism, true),
            (Openness, true),
        ];
        let items = key.into_iter().zip(1..).map(|((factor, reversed), number)| Item {
            name: format!("TIPI{number}"),
            trait_index: factor.index(),
            reversed,
        });
        Self {
            traits: Traits::five_factor(),
            scale: Scale::SEVEN_POINT,
            items: items.collect(),
            ordered: true,
        }
    }

    /// The traits that it measures.
    pub fn traits(&self) -> &Traits {
        &self.traits
    }

    /// The scale of answers and scores.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The items, in the order of a respondent's answers.
    pub fn items(&self) -> &[Item] {
        &self.items
    }
}
