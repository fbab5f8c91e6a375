//! Patches, notebooks and the repository map.
