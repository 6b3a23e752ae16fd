//! The instruction set that the loops over blocks run on. Each gives the same bits.

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub use portable::{Instructions, sign_bits};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use x86::{Instructions, sign_bits};

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86 {
    use tweenlet_x86::Avx2;
    pub use tweenlet_x86::sign_bits;

    #[derive(Clone, Copy)]
    pub struct Instructions(Option<Avx2>);

    impl Instructions {
        /// Those that the program was built for.
        pub const BUILT_FOR: Self = Self(None);

        /// The widest that this processor has.
        pub fn detect() -> Self {
            Self(Avx2::detect())
        }

        pub fn has_avx2(self) -> bool {
            cfg!(target_feature = "avx2") || self.0.is_some()
        }

        /// `work` is compiled once for each set, as far as it is inlined.
        #[inline(always)]
        pub fn run(self, work: impl FnOnce()) {
            match self.0 {
                Some(avx2) if !cfg!(target_feature = "avx2") => avx2.run(work),
                _ => work(),
            }
        }
    }
}

/// The same calls where there is no choice, on something that takes no space.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
mod portable {
    #[derive(Clone, Copy)]
    pub struct Instructions;

    impl Instructions {
        pub const BUILT_FOR: Self = Self;

        #[inline(always)]
        pub fn detect() -> Self {
            Self
        }

        #[inline(always)]
        pub fn has_avx2(self) -> bool {
            false
        }

        #[inline(always)]
        pub fn run(self, work: impl FnOnce()) {
            work();
        }
    }

    #[inline(always)]
    pub fn sign_bits(words: [u32; 16]) -> u16 {
        // Made to pass through memory, the shifts stay vectorised. The multiplier gathers eight bytes' low bits.
        let bytes: [u8; 16] = core::array::from_fn(|lane| (words[lane] >> 31) as u8);
        let [low, high] = bytemuck::cast::<_, [u64; 2]>(core::hint::black_box(bytes));
        let gather = |half: u64| (half.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16;
        gather(low) | gather(high) << 8
    }
}
