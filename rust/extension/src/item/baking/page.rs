//! Textures that faces are drawn on beforehand, a cell at a time.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use etagere::{AllocId, AtlasAllocator, size2};
use godot::classes::rendering_server::{ViewportClearMode, ViewportUpdateMode};
use godot::classes::{Engine, RenderingServer, Viewport};
use godot::prelude::*;

use crate::canvas::Layer;
use crate::item::assets::Assets;
use crate::item::picture::Picture;

/// The largest texture that every device has.
pub const SIDE: i32 = 2048;
/// The shared pages of one viewport. Further faces are drawn live.
const MOST_PAGES: usize = 4;
/// Round each cell of a shared page, so that a neighbour never bleeds in.
const GUTTER: i32 = 2;

struct Page {
    /// The viewport that shows it.
    shown_in: InstanceId,
    viewport: Rid,
    canvas: Rid,
    texture: Rid,
    width: i32,
    room: RefCell<AtlasAllocator>,
}

/// A part of a page. What is in its [`Self::content`] is drawn there at each [`Self::refresh`].
pub struct PageCell {
    content: Layer,
    frame: Layer,
    page: Rc<Page>,
    allocation: Option<AllocId>,
    region: Rect2i,
    /// The frame in which it is to be drawn, until that has been.
    due: Cell<Option<i32>>,
}

thread_local! {
    static SHARED: RefCell<Vec<Weak<Page>>> = RefCell::default();
    static DUE: RefCell<Vec<Weak<PageCell>>> = RefCell::default();
}

impl Page {
    fn new(shown_in: &Gd<Viewport>, size: Vector2i) -> Rc<Self> {
        let mut server = RenderingServer::singleton();
        let (viewport, canvas) = (server.viewport_create(), server.canvas_create());
        server.viewport_set_disable_3d(viewport, true);
        server.viewport_set_transparent_background(viewport, true);
        server.viewport_set_use_hdr_2d(viewport, shown_in.is_using_hdr_2d());
        server.viewport_set_size(viewport, size.x, size.y);
        server.viewport_set_clear_mode(viewport, ViewportClearMode::ONLY_NEXT_FRAME);
        server.viewport_attach_canvas(viewport, canvas);
        // So it is drawn first.
        server.viewport_set_parent_viewport(viewport, shown_in.get_viewport_rid());
        server.viewport_set_active(viewport, true);
        Rc::new(Self {
            shown_in: shown_in.instance_id(),
            viewport,
            canvas,
            texture: server.viewport_get_texture(viewport),
            width: size.x,
            room: RefCell::new(AtlasAllocator::new(size2(size.x, size.y))),
        })
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.viewport);
        RenderingServer::singleton().free_rid(self.canvas);
    }
}

impl PageCell {
    /// A cell that is a whole page, so that its `UV` runs from 0 to 1.
    pub fn alone(viewport: &Gd<Viewport>, size: Vector2i, assets: &Assets) -> Rc<Self> {
        let region = Rect2i::new(Vector2i::ZERO, size);
        Self::new(Page::new(viewport, size), None, region, assets)
    }

    /// `None` if it would take much of a page, or all the pages are full.
    pub fn shared(viewport: &Gd<Viewport>, size: Vector2i, assets: &Assets) -> Option<Rc<Self>> {
        let place = |page: &Rc<Page>| {
            let wanted = size2(size.x + 2 * GUTTER, size.y + 2 * GUTTER);
            let found = page.room.borrow_mut().allocate(wanted)?;
            let corner = Vector2i::new(found.rectangle.min.x, found.rectangle.min.y);
            let region = Rect2i::new(corner + Vector2i::splat(GUTTER), size);
            Some(Self::new(page.clone(), Some(found.id), region, assets))
        };
        if size.x.max(size.y) > SIDE / 2 {
            return None;
        }
        SHARED.with_borrow_mut(|all| {
            all.retain(|page| page.strong_count() > 0);
            let mut own: Vec<_> = all.iter().filter_map(Weak::upgrade).collect();
            own.retain(|page| page.shown_in == viewport.instance_id());
            own.iter().find_map(place).or_else(|| {
                let has_room = own.len() < MOST_PAGES;
                let page = has_room.then(|| Page::new(viewport, Vector2i::splat(SIDE)))?;
                all.push(Rc::downgrade(&page));
                place(&page)
            })
        })
    }

    fn new(
        page: Rc<Page>,
        allocation: Option<AllocId>,
        region: Rect2i,
        assets: &Assets,
    ) -> Rc<Self> {
        let mut server = RenderingServer::singleton();
        let (frame, area) = (Layer::new(page.canvas, 0), region.grow(GUTTER).to_rect2());
        server.canvas_item_set_material(frame.rid(), assets.eraser());
        server.canvas_item_add_rect(frame.rid(), area, Color::WHITE);
        server.canvas_item_set_clip(frame.rid(), true);
        let cell = Rc::new(Self {
            content: Layer::new(frame.rid(), 0),
            frame,
            page,
            allocation,
            region,
            due: Cell::new(None),
        });
        cell.refresh();
        cell
    }

    pub fn content(&self) -> &Layer {
        &self.content
    }

    /// Has the cell show this rectangle of its content.
    pub fn look_at(&self, bounds: Rect2) {
        let region = self.region.to_rect2();
        let scale = region.size / bounds.size;
        let origin = region.position - bounds.position * scale;
        let transform = Transform2D::from_angle_scale_skew_origin(0.0, scale, 0.0, origin);
        RenderingServer::singleton().canvas_item_set_transform(self.content.rid(), transform);
    }

    pub fn picture(&self) -> Picture {
        Picture {
            texture: self.page.texture,
            texture_width: self.page.width as f32,
            region: self.region.to_rect2(),
            rounded: false,
        }
    }

    pub fn refresh(self: &Rc<Self>) {
        let mut server = RenderingServer::singleton();
        server.viewport_set_update_mode(self.page.viewport, ViewportUpdateMode::ONCE);
        if (self
            .due
            .replace(Some(Engine::singleton().get_frames_drawn())))
        .is_none()
        {
            server.canvas_item_set_visible(self.frame.rid(), true);
            DUE.with_borrow_mut(|due| due.push(Rc::downgrade(self)));
        }
    }

    /// Hides the cells that have been drawn, so that they are left alone when their page next is.
    pub fn put_away_drawn() {
        let now = Some(Engine::singleton().get_frames_drawn());
        DUE.with_borrow_mut(|due| {
            due.retain(|cell| {
                let Some(cell) = cell.upgrade() else {
                    return false;
                };
                if cell.due.get() != now {
                    cell.due.set(None);
                    RenderingServer::singleton().canvas_item_set_visible(cell.frame.rid(), false);
                }
                cell.due.get().is_some()
            });
        });
    }
}

impl Drop for PageCell {
    fn drop(&mut self) {
        if let Some(allocation) = self.allocation {
            self.page.room.borrow_mut().deallocate(allocation);
        }
    }
}
