use crate::clustering::k_means;
use crate::error::{Error, Result, require, within};
use crate::statistics::Moments;
use crate::{Profile, Study};
use rand::Rng;

/// A group of a study's respondents and the prototype that stands for them (Eq. 4.5).
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Class {
    name: String,
    members: Vec<usize>,
    prototype: Profile,
    z_scores: Profile,
}

impl Class {
    pub(crate) fn new(name: &str, members: Vec<usize>, prototype: Profile, z_scores: Profile) -> Self {
        Self { name: name.to_owned(), members, prototype, z_scores }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The members' positions among the study's respondents, in rising order.
    pub fn members(&self) -> &[usize] {
        &self.members
    }

    /// The typical profile, on the study's scale.
    pub fn prototype(&self) -> &Profile {
        &self.prototype
    }

    /// The prototype's z-scores in the study.
    pub fn z_scores(&self) -> &Profile {
        &self.z_scores
    }

    fn contains(&self, respondent: usize) -> bool {
        self.members.binary_search(&respondent).is_ok()
    }
}

impl Study {
    /// The classes. No respondent is in two of them (Eq. 4.6).
    pub fn classes(&self) -> &[Class] {
        &self.0.classes
    }

    /// The class of the respondent at that position, who need not have one.
    pub fn class_of(&self, respondent: usize) -> Option<&Class> {
        self.classes().iter().find(|class| class.contains(respondent))
    }

    /// Adds a class whose prototype is the mean of its members.
    ///
    /// # Errors
    /// If it has no members, and as [`add_class_with_prototype`](Self::add_class_with_prototype).
    pub fn add_class(&mut self, name: &str, members: &[usize]) -> Result<()> {
        let class = self.averaged_class(name, self.vacant(name, members)?)?;
        self.0.classes.push(class);
        Ok(())
    }

    /// Adds a class with a prototype of your own.
    ///
    /// # Errors
    /// If the name is taken, if a member does not exist or has a class already, and as
    /// [`z_scores`](Self::z_scores) does.
    pub fn add_class_with_prototype(
        &mut self,
        name: &str,
        members: &[usize],
        prototype: Profile,
    ) -> Result<()> {
        let members = self.vacant(name, members)?;
        let z_scores = self.z_scores(&prototype)?;
        self.0.classes.push(Class::new(name, members, prototype, z_scores));
        Ok(())
    }

    /// Replaces the classes by `count` (1 to 100) that k-means finds among the z-scores. They are
    /// named "class 1" onwards, from the largest down, and everyone is in one.
    ///
    /// # Errors
    /// If a trait has no variance, or there are fewer distinct profiles than classes.
    pub fn find_classes<R: Rng + ?Sized>(&mut self, count: usize, rng: &mut R) -> Result<()> {
        within("the number of classes", count as f64, 1.0..=100.0)?;
        let mut points = Vec::with_capacity(self.0.values.len());
        for respondent in self.respondents() {
            points.extend_from_slice(self.standard_scores(respondent)?.values());
        }
        let labels = k_means(&points, self.traits().count(), count, rng).ok_or_else(|| {
            Error::Invalid(format!(
                "there are fewer than {count} distinct profiles, so not that many classes"
            ))
        })?;
        let mut groups = vec![Vec::new(); count];
        for (respondent, label) in labels.into_iter().enumerate() {
            groups[label].push(respondent);
        }
        groups.sort_by_key(|members| (std::cmp::Reverse(members.len()), members.first().copied()));
        let class = |(members, number)| self.averaged_class(&format!("class {number}"), members);
        self.0.classes = groups.into_iter().zip(1..).map(class).collect::<Result<_>>()?;
        Ok(())
    }

    fn averaged_class(&self, name: &str, members: Vec<usize>) -> Result<Class> {
        require(!members.is_empty(), "a class needs members or a prototype")?;
        let mut moments = vec![Moments::default(); self.traits().count()];
        for row in members.iter().filter_map(|&member| self.respondent(member)) {
            moments.iter_mut().zip(row).for_each(|(column, &value)| column.add(value));
        }
        let prototype = Profile(moments.iter().map(|column| self.scale().clamp(column.mean)).collect());
        let z_scores = self.z_scores(&prototype)?;
        Ok(Class::new(name, members, prototype, z_scores))
    }

    /// The members as a sorted set, if the name and all of them are free.
    fn vacant(&self, name: &str, members: &[usize]) -> Result<Vec<usize>> {
        if self.classes().iter().any(|class| class.name == name) {
            return Err(Error::Invalid(format!("there is a class {name:?} already")));
        }
        for &member in members {
            if member >= self.respondents().len() {
                return Err(Error::Invalid(format!("class {name:?}: there is no respondent {member}")));
            }
            if let Some(other) = self.class_of(member) {
                return Err(Error::Invalid(format!(
                    "class {name:?}: respondent {member} is in class {:?} already",
                    other.name
                )));
            }
        }
        let mut members = members.to_vec();
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }
}
