//! Vectors and quaternions travel as their bare components: x, y, then z and w if they have them.
//! A quaternion is not normalized or checked.

use crate::codec::facts::{Facts, Sum};
use crate::codec::shape::Shape;
use crate::dialect::{BaseData, Context};
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};

macro_rules! is_given {
    () => {
        false
    };
    ($word:ident) => {
        true
    };
}

/// A row ends with Unity's name for the type if Mirror does not compress its integers.
macro_rules! components {
    ($($type:ty: $number:ty [$($axis:ident)+] $($unity:ident)?;)*) => {$(
        impl Encode for $type {
            const __OWN_SHAPE: Shape = {
                let all = const { &Shape::All(&[<$number>::__OWN_SHAPE; [$(stringify!($axis)),+].len()]) };
                if is_given!($($unity)?) { Shape::UnityInts(all) } else { *all }
            };

            #[inline]
            fn wire_size<C: Context>(&self, depth: Depth) -> usize {
                if const { is_given!($($unity)?) && C::ACTIVE.copies_ints() } {
                    return self.wire_size::<BaseData>(depth);
                }
                0 $(+ self.$axis.wire_size::<C>(depth))+
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
                if const { is_given!($($unity)?) && C::ACTIVE.copies_ints() } {
                    return self.encode::<BaseData>(writer);
                }
                writer.require(Self::__write_facts::<C>().min())?;
                $(self.$axis.encode::<C>(writer)?;)+
                Ok(())
            }

            #[inline]
            fn __write_facts<C: Context>() -> Facts<Self> {
                if const { is_given!($($unity)?) && C::ACTIVE.copies_ints() } {
                    return Self::__write_facts::<BaseData>();
                }
                $(let $axis = <$number>::__write_facts::<C>();)+
                Sum::EMPTY $(.then($axis))+.finish()
            }

            describe!(|describer| {
                if const { is_given!($($unity)?) && C::ACTIVE.copies_ints() } {
                    return Self::describe::<BaseData>(describer);
                }
                let define = |describer: &mut Describer| Definition::Struct(Struct::new(
                    "".into(),
                    vec![$(Field::new(stringify!($axis), *describer.part::<$number, C>())),+],
                ));
                // Keys reach the components, so the context stands in for the dialect.
                describer.named::<Self, C>(None, "glam", &define).0
            });
        }

        impl<'de> Decode<'de> for $type {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
                if const { is_given!($($unity)?) && C::ACTIVE.copies_ints() } {
                    return Self::decode::<BaseData>(reader);
                }
                reader.require(reader.mark(), Self::__read_facts::<C>().min())?;
                $(let $axis = <$number>::decode::<C>(reader)?;)+
                Ok(Self::from_array([$($axis),+]))
            }

            #[inline]
            fn __read_facts<C: Context>() -> Facts<Self> {
                Self::__write_facts::<C>()
            }
        }
    )*};
}

macro_rules! version {
    ($glam:ident) => {
        components! {
            $glam::Vec2: f32 [x y];
            $glam::Vec3: f32 [x y z];
            $glam::Vec3A: f32 [x y z];
            $glam::Vec4: f32 [x y z w];
            $glam::Quat: f32 [x y z w];
            $glam::DVec2: f64 [x y];
            $glam::DVec3: f64 [x y z];
            $glam::DVec4: f64 [x y z w];
            $glam::DQuat: f64 [x y z w];
            $glam::IVec2: i32 [x y] Vector2Int;
            $glam::IVec3: i32 [x y z] Vector3Int;
            $glam::IVec4: i32 [x y z w];
            $glam::UVec2: u32 [x y];
            $glam::UVec3: u32 [x y z];
            $glam::UVec4: u32 [x y z w];
        }
    };
}

#[cfg(feature = "glam-0_29")]
version!(glam_0_29);
#[cfg(feature = "glam-0_30")]
version!(glam_0_30);
#[cfg(feature = "glam-0_31")]
version!(glam_0_31);
#[cfg(feature = "glam-0_32")]
version!(glam_0_32);
#[cfg(feature = "glam-0_33")]
version!(glam_0_33);
#[cfg(feature = "glam-0_34")]
version!(glam_0_34);
