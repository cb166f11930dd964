//! Colours and type. Nothing else in the editor names a colour of the chrome.

use egui::epaint::text::{FallbackRequest, FontInsert};
use egui::{
    Color32, CornerRadius, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle, Theme, vec2,
};
use sandtable_engine::Severity;
use sandtable_format::model::Color;
use sandtable_scene::render::typeface::borrowed_for;
use sandtable_scene::{Face, MONOSPACE};

/// The height of a button or a field.
pub const CONTROL_HEIGHT: f32 = 28.0;
/// The rounding of their corners.
pub const RADIUS: u8 = 6;

/// The colours of one theme.
pub struct Colors {
    /// The ground of the bars, and of the middle of a workspace.
    pub bar: Color32,
    pub panel: Color32,
    /// The ground of a control.
    pub field: Color32,
    pub hover: Color32,
    pub line: Color32,
    /// The table on which the sheet lies.
    pub desk: Color32,
    pub text: Color32,
    /// The ink of labels, between `text` and `faint`.
    pub second: Color32,
    pub faint: Color32,
    pub accent: Color32,
    /// The ground of what is selected.
    pub tint: Color32,
    /// The ink on a ground of `accent`.
    pub on_accent: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub hint: Color32,
    pub good: Color32,
    /// The ink of what a layer has changed, and of notes.
    pub addendum: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, r, g, b] = hex.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

const DARK: Colors = Colors {
    bar: rgb(0x101216),
    panel: rgb(0x181b20),
    field: rgb(0x21252c),
    hover: rgb(0x2c313a),
    line: rgb(0x2b3038),
    desk: rgb(0x0c0d10),
    text: rgb(0xe8eaee),
    second: rgb(0xaab1bd),
    faint: rgb(0x868e9c),
    accent: rgb(0x52cbbb),
    tint: rgb(0x17363a),
    on_accent: rgb(0x0b1f1d),
    error: rgb(0xff8272),
    warning: rgb(0xf2c14e),
    hint: rgb(0x8fb8ff),
    good: rgb(0x9be0ad),
    addendum: rgb(0xc9aeff),
};

const LIGHT: Colors = Colors {
    bar: rgb(0xe9e7e1),
    panel: rgb(0xf7f6f2),
    field: rgb(0xffffff),
    hover: rgb(0xe4e2db),
    line: rgb(0xd5d2c9),
    desk: rgb(0xc9c5ba),
    text: rgb(0x1c1f24),
    second: rgb(0x4b525d),
    faint: rgb(0x646b77),
    accent: rgb(0x006b62),
    tint: rgb(0xd7eeea),
    on_accent: rgb(0xffffff),
    error: rgb(0xb92c1a),
    warning: rgb(0x8a5a00),
    hint: rgb(0x2b62c4),
    good: rgb(0x1a6e3e),
    addendum: rgb(0x6a3d9a),
};

/// Marks on the paper take these in both themes.
pub const ON_PAPER: &Colors = &LIGHT;

impl Colors {
    /// The ink of an error, a warning or a hint.
    pub fn severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
            Severity::Hint => self.hint,
        }
    }
}

/// Those of the theme in use.
pub fn colors(ui: &egui::Ui) -> &'static Colors {
    if ui.visuals().dark_mode {
        &DARK
    } else {
        &LIGHT
    }
}

/// A colour of the game, as egui takes it.
pub fn color32(Color([r, g, b, a]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

/// The font of ordinary text.
pub fn body(size: f32) -> FontId {
    FontId::proportional(size)
}

/// The font of titles and figures.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// The font of the rulebook.
pub fn serif(size: f32, italic: bool) -> FontId {
    FontId::new(
        size,
        FontFamily::Name(if italic { "italic" } else { "serif" }.into()),
    )
}

/// The font of the rulebook's headings.
pub fn serif_bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("serif bold".into()))
}

/// The program's icon: hills in a hex.
pub fn icon() -> egui::IconData {
    let pixels = image::load_from_memory(include_bytes!("../icon.png"))
        .unwrap_or_default()
        .into_rgba8();
    egui::IconData {
        width: pixels.width(),
        height: pixels.height(),
        rgba: pixels.into_raw(),
    }
}

/// Gives a window the editor's fonts and both its themes.
pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(_, _, &'static [u8]); 6] = [
        (
            "garamond-semibold",
            serif_bold(1.0).family,
            Face::SerifBold.font(),
        ),
        ("inter", FontFamily::Proportional, Face::Sans.font()),
        ("inter-semibold", bold(1.0).family, Face::SansBold.font()),
        ("jetbrains-mono", FontFamily::Monospace, MONOSPACE),
        ("garamond", serif(1.0, false).family, Face::Serif.font()),
        (
            "garamond-italic",
            serif(1.0, true).family,
            Face::SerifItalic.font(),
        ),
    ];
    for (name, family, bytes) in faces {
        fonts
            .font_data
            .insert(name.into(), egui::FontData::from_static(bytes).into());
        fonts.families.insert(
            family,
            [name.into(), "inter".into()]
                .into_iter()
                .chain(fallbacks.clone())
                .collect(),
        );
    }
    ctx.set_fonts(fonts);
    sandtable_exchange::use_system_fonts();
    ctx.add_font_provider(std::sync::Arc::new(borrow_font));
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
    // Ctrl and + or − zoom the map, not the window.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

/// For a letter that our fonts lack, the font that an export would take it from.
fn borrow_font(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let file = borrowed_for(request.cluster.chars().next()?)?;
    let data = egui::FontData {
        index: file.index,
        ..egui::FontData::from_static(file.bytes)
    };
    Some(FontInsert::new(
        &format!("borrowed {:p} {}", file.bytes, file.index),
        data,
        Vec::new(),
    ))
}

fn restyle(style: &mut egui::Style, colors: &Colors) {
    style.text_styles = [
        (TextStyle::Small, body(12.0)),
        (TextStyle::Body, body(13.0)),
        (TextStyle::Button, body(13.0)),
        (TextStyle::Heading, bold(21.0)),
        (TextStyle::Monospace, FontId::monospace(11.5)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = vec2(28.0, CONTROL_HEIGHT);
    spacing.menu_margin = Margin::same(6);
    spacing.tooltip_width = 340.0;
    spacing.icon_width = 16.0;
    spacing.scroll.active_handle_opacity = 0.35;
    spacing.scroll.interact_handle_opacity = 0.6;

    let visuals = &mut style.visuals;
    let line = Stroke::new(1.0, colors.line);
    visuals.panel_fill = colors.panel;
    visuals.window_fill = colors.panel;
    visuals.window_stroke = Stroke::new(1.0, colors.hover);
    visuals.extreme_bg_color = colors.bar;
    visuals.faint_bg_color = colors.field;
    visuals.text_edit_bg_color = Some(colors.field);
    visuals.window_shadow = Shadow::NONE;
    visuals.popup_shadow = Shadow::NONE;
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.menu_corner_radius = CornerRadius::same(RADIUS);
    visuals.weak_text_color = Some(colors.faint);
    visuals.hyperlink_color = colors.accent;
    visuals.selection.bg_fill = colors.accent.gamma_multiply(0.3);
    visuals.selection.stroke = Stroke::new(1.0, colors.accent);
    visuals.text_cursor.stroke = Stroke::new(1.5, colors.accent);
    // A blinking cursor would draw frames in an idle window.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, stroke) in [
        (&mut widgets.noninteractive, colors.panel, line),
        (&mut widgets.inactive, colors.field, line),
        (
            &mut widgets.hovered,
            colors.hover,
            Stroke::new(1.0, colors.faint),
        ),
        (
            &mut widgets.active,
            colors.hover,
            Stroke::new(1.0, colors.accent),
        ),
        (&mut widgets.open, colors.hover, line),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = stroke;
        state.fg_stroke = Stroke::new(1.35, colors.text);
        state.corner_radius = CornerRadius::same(RADIUS);
        state.expansion = 0.0;
    }
}
