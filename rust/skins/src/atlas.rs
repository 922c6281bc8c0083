//! Where a deck's pictures lie in the one texture that they share.

/// Equal cells in rows. Sizes are widths and heights in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atlas {
    pub picture: [u32; 2],
    columns: u32,
    rows: u32,
}

impl Atlas {
    /// The clear rim round each picture, which keeps its neighbours out of its first four mipmaps.
    pub const RIM: u32 = 8;

    /// For `count` pictures, as near to their own size as a texture of at most `side` allows.
    pub fn new(count: u32, own: [u32; 2], side: u32) -> Atlas {
        let own = own.map(|length| f64::from(length.max(1)));
        let with_columns = |columns: u32| {
            let rows = count.div_ceil(columns).max(1);
            let room = [columns, rows].map(|cells| (side / cells).saturating_sub(2 * Self::RIM));
            let zoom = (f64::from(room[0]) / own[0]).min(f64::from(room[1]) / own[1]);
            Atlas {
                picture: own.map(|length| ((length * zoom.min(1.0)) as u32).max(1)),
                columns,
                rows,
            }
        };
        let merit = |atlas: &Atlas| {
            let [width, height] = atlas.size();
            (atlas.picture, std::cmp::Reverse(width.max(height)))
        };
        let best = (1..=count).map(with_columns).max_by_key(merit);
        best.unwrap_or_else(|| with_columns(1))
    }

    pub fn cell(&self) -> [u32; 2] {
        self.picture.map(|length| length + 2 * Self::RIM)
    }

    pub fn size(&self) -> [u32; 2] {
        let [width, height] = self.cell();
        [width * self.columns, height * self.rows]
    }

    /// The corner of a picture.
    pub fn corner(&self, index: u32) -> [u32; 2] {
        let [width, height] = self.cell();
        [index % self.columns * width, index / self.columns * height].map(|it| it + Self::RIM)
    }
}
