//! What models and streams share: a handle that is saved, loaded, cloned and freed.

/// Gives a type with the field `raw` those abilities, from the C functions that have them.
macro_rules! saved_handle {
    ($name:ident, $handle:ident, $save:ident, $load:ident, $size:ident, $save_buffer:ident,
     $load_buffer:ident, $free:ident) => {
        impl $name {
            /// # Safety
            /// If `make` succeeds, it must have set a handle, which the result frees when dropped.
            pub(crate) unsafe fn made_by(
                make: impl FnOnce(*mut *mut sys::$handle) -> sys::prinax_status,
            ) -> Result<Self> {
                let mut raw = std::ptr::null_mut();
                check(make(&mut raw))?;
                Ok(Self { raw })
            }

            /// Replaces the file at `path` atomically.
            pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
                let path = crate::error::c_path(path.as_ref())?;
                // SAFETY: the path ends in NUL.
                check(unsafe { sys::$save(self.raw, path.as_ptr()) })
            }

            /// Loads what any binding saved, on any machine.
            pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
                let path = crate::error::c_path(path.as_ref())?;
                // SAFETY: the path ends in NUL, and the call gives us a new handle.
                unsafe { Self::made_by(|raw| sys::$load(path.as_ptr(), raw)) }
            }

            /// The bytes that [`save`](Self::save) would write.
            pub fn to_bytes(&self) -> Result<Vec<u8>> {
                // SAFETY: the handle is live, and the buffer holds `size` bytes.
                unsafe {
                    let size = sys::$size(self.raw);
                    let mut bytes = vec![0_u8; size as usize];
                    check(sys::$save_buffer(self.raw, bytes.as_mut_ptr().cast(), size))?;
                    Ok(bytes)
                }
            }

            /// Loads what fills these bytes.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
                let (start, size) = (bytes.as_ptr().cast(), bytes.len() as i64);
                // SAFETY: the buffer holds `size` bytes, and the call gives us a new handle.
                unsafe { Self::made_by(|raw| sys::$load_buffer(start, size, raw)) }
            }
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                self.to_bytes().and_then(|bytes| Self::from_bytes(&bytes)).expect("cannot clone")
            }
        }

        impl Drop for $name {
            fn drop(&mut self) {
                // SAFETY: the handle is ours.
                unsafe { sys::$free(self.raw) }
            }
        }
    };
}

pub(crate) use saved_handle;
