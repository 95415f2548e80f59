//! Emotions that rise, fade and bend a personality.
