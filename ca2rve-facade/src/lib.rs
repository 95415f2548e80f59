//! Cognitive agents with a personality, emotions and fallible senses.
