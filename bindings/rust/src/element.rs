//! What a matrix may hold.

use std::slice;

use crate::sys;

mod sealed {
    pub trait Sealed {}
}

/// What an input may hold: `f64`, `f32`, `i8`, `u8`, `i16`, `u16`, `i32`, `i64`, [`Float16`] or
/// [`BFloat16`]. An `i64` is read as the nearest `f64`.
pub trait Element: sealed::Sealed + Copy + Send + Sync + 'static {
    /// The library's name for this type.
    const TYPE: Type;
    /// The type of the scores and projections that are returned for such input.
    type Real: Real;
}

/// What a result may hold: `f64` or `f32`.
pub trait Real: Element {}
impl Real for f64 {}
impl Real for f32 {}

macro_rules! half_float {
    ($(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        #[repr(transparent)]
        pub struct $name(pub u16);

        impl $name {
            /// The values that have these bits, in place.
            pub fn slice_from_bits(bits: &[u16]) -> &[Self] {
                // SAFETY: the type is a transparent `u16`.
                unsafe { slice::from_raw_parts(bits.as_ptr().cast(), bits.len()) }
            }
        }
    };
}

half_float! {
    /// The bits of an IEEE binary16.
    Float16
}

half_float! {
    /// The upper half of the bits of an `f32`.
    BFloat16
}

macro_rules! elements {
    ($($name:ident = $code:ident: $element:ty => $real:ty,)*) => {
        /// The type of a matrix's elements.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[repr(i32)]
        pub enum Type {
            $(#[doc = concat!("[`", stringify!($element), "`]")] $name = sys::$code,)*
        }

        impl Type {
            pub(crate) fn from_c(code: sys::prinax_type) -> Self {
                match code {
                    $(sys::$code => Self::$name,)*
                    _ => panic!("the library has the type {code}, which this crate lacks"),
                }
            }
        }

        $(
            impl sealed::Sealed for $element {}
            impl Element for $element {
                const TYPE: Type = Type::$name;
                type Real = $real;
            }
        )*
    };
}

elements! {
    Float64 = PRINAX_FLOAT64: f64 => f64,
    Float32 = PRINAX_FLOAT32: f32 => f32,
    Int8 = PRINAX_INT8: i8 => f64,
    UInt8 = PRINAX_UINT8: u8 => f64,
    Int16 = PRINAX_INT16: i16 => f64,
    UInt16 = PRINAX_UINT16: u16 => f64,
    Int32 = PRINAX_INT32: i32 => f64,
    Int64 = PRINAX_INT64: i64 => f64,
    Float16 = PRINAX_FLOAT16: Float16 => f32,
    BFloat16 = PRINAX_BFLOAT16: BFloat16 => f32,
}
