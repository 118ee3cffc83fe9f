//! GIF's compression, for pixels that may each be any of several colours.

const RESET: u16 = 256;
const END: u16 = 257;
const MAX_CODES: usize = 4096;

/// A string of pixels that has a code. A code of 0 in a link means that there is none.
#[derive(Clone, Copy, Default)]
struct Entry {
    last_pixel: u8,
    first_longer: u16,
    next_sibling: u16,
}

pub struct Lzw {
    entries: Vec<Entry>,
    /// The code of the pixels that have not been written yet.
    current: Option<u16>,
    bytes: Vec<u8>,
    bits: u32,
    bit_count: u32,
}

impl Lzw {
    pub fn new() -> Self {
        let entries = vec![Entry::default(); usize::from(END) + 1];
        // The data opens with the bits of a pixel.
        let mut lzw = Self { entries, current: None, bytes: vec![8], bits: 0, bit_count: 0 };
        lzw.write(RESET);
        lzw
    }

    /// Adds the colour that lengthens a known string with the least `miss`, or else the `best`, and
    /// returns it. `miss` is `None` for a colour that will not do.
    pub fn push(&mut self, miss: impl Fn(u8) -> Option<u8>, best: u8) -> u8 {
        if let Some(current) = self.current {
            let entry = |code: u16| self.entries[usize::from(code)];
            let link = |code: u16| (code > 0).then_some(code);
            let first = entry(current).first_longer;
            let longer = std::iter::successors(link(first), |&it| link(entry(it).next_sibling))
                .filter_map(|code| Some((miss(entry(code).last_pixel)?, code)))
                .min();
            if let Some((_, code)) = longer {
                self.current = Some(code);
                return entry(code).last_pixel;
            }
            self.write(current);
            if self.entries.len() < MAX_CODES {
                self.entries[usize::from(current)].first_longer = self.entries.len() as u16;
                self.entries.push(Entry { last_pixel: best, first_longer: 0, next_sibling: first });
            } else {
                self.write(RESET);
                self.entries.truncate(usize::from(END) + 1);
                self.entries.fill(Entry::default());
            }
        }
        self.current = Some(best.into());
        best
    }

    pub fn finish(mut self) -> Vec<u8> {
        if let Some(current) = self.current {
            self.write(current);
            // A decoder makes room for one more entry after every code.
            self.entries.resize(MAX_CODES.min(self.entries.len() + 1), Entry::default());
        }
        self.write(END);
        if self.bit_count > 0 {
            self.bytes.push(self.bits as u8);
        }
        self.bytes
    }

    fn write(&mut self, code: u16) {
        self.bits |= u32::from(code) << self.bit_count;
        self.bit_count += (self.entries.len() - 1).ilog2() + 1;
        while self.bit_count >= 8 {
            self.bytes.push(self.bits as u8);
            self.bits >>= 8;
            self.bit_count -= 8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lengths pass every point at which the codes grow wider or start anew.
    #[test]
    fn a_strict_decoder_reads_back_the_colours_that_were_chosen() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (1..900).chain((3800..4200).step_by(3)).chain([60_000]) {
            let slack = if length % 7 == 0 { 9 } else { 0 };
            let mut lzw = Lzw::new();
            let mut push = |wanted: u8| {
                let miss = |it: u8| Some(it.abs_diff(wanted)).filter(|&miss| miss <= slack);
                Some(lzw.push(miss, wanted)).filter(|&it| miss(it).is_some()).unwrap()
            };
            let chosen: Vec<_> = (0..length).map(|_| push(random.u8(..))).collect();
            let mut decoder = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, 8);
            assert_eq!(decoder.decode(&lzw.finish()[1..]).unwrap(), chosen);
        }
    }
}
