//! The full-screen interface: the story above, and the choices below.

use super::{
    game::Game,
    keys::{Controls, Focus},
    page::{self, Place, Row},
};
use crate::Failure;
use greenroom_play::Passage;
use ratatui::{
    DefaultTerminal, Frame,
    crossterm::{
        event::{
            self, DisableMouseCapture, EnableMouseCapture, Event, KeyEventKind, MouseButton,
            MouseEvent, MouseEventKind,
        },
        execute,
    },
    layout::{Constraint, Layout, Position, Rect},
    style::{Style, Stylize},
    text::{Line, Span, Text},
    widgets::{Block, Borders, List, ListItem, ListState, Paragraph},
};
use std::io;

const MARK: &str = "> ";

/// Where things were last drawn, for a click to find them.
#[derive(Default)]
struct Drawn {
    story: Rect,
    rows: Vec<Row>,
    choices: Rect,
    /// For each row of the list, the index of its item.
    items: Vec<usize>,
}

pub fn play(game: Game) -> Result<(), Failure> {
    let mut terminal = ratatui::try_init()?;
    let mut controls = Controls::new(game);
    let played =
        execute!(io::stdout(), EnableMouseCapture).and_then(|()| run(&mut terminal, &mut controls));
    let restored = execute!(io::stdout(), DisableMouseCapture).and(ratatui::try_restore());
    Ok(played.and(restored)?)
}

fn run(terminal: &mut DefaultTerminal, controls: &mut Controls) -> io::Result<()> {
    let mut drawn = Drawn::default();
    while !controls.is_done {
        terminal.draw(|frame| drawn = draw(frame, controls))?;
        match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => controls.press(key),
            Event::Mouse(mouse) => point(controls, &drawn, mouse),
            _ => {}
        }
    }
    Ok(())
}

fn point(controls: &mut Controls, drawn: &Drawn, MouseEvent { kind, column, row, .. }: MouseEvent) {
    let within =
        |area: Rect| area.contains(Position::new(column, row)).then(|| usize::from(row - area.y));
    match kind {
        MouseEventKind::ScrollUp => controls.scroll += 1,
        MouseEventKind::ScrollDown => controls.scroll = controls.scroll.saturating_sub(1),
        MouseEventKind::Down(MouseButton::Left) => {
            let item = within(drawn.choices)
                .and_then(|at| controls.game.items().into_iter().nth(*drawn.items.get(at)?));
            let row = within(drawn.story).and_then(|at| drawn.rows.get(at));
            let link = row.and_then(|it| {
                it.link_at(
                    controls.game.session.history(),
                    (column - drawn.story.x).into(),
                    &controls.links(),
                )
            });
            item.into_iter().for_each(|item| controls.choose(item));
            link.into_iter().for_each(|link| controls.point_at(link));
        }
        _ => {}
    }
}

/// No colour is used, so it reads the same in any theme and under `NO_COLOR`.
fn draw(frame: &mut Frame, controls: &mut Controls) -> Drawn {
    let heights =
        [Constraint::Fill(3), Constraint::Fill(2), Constraint::Length(1), Constraint::Length(1)];
    let [above, below, entry, help] = Layout::vertical(heights).areas(frame.area());
    let (session, rule) = (&controls.game.session, Block::new().borders(Borders::TOP));
    let title = rule.clone().title(format!(" {} ", session.story().scenario().title()).bold());
    let title = title.title(Line::from(format!(" {} ", session.whereabouts())).right_aligned());
    let heading = if session.story().is_over() {
        String::new()
    } else {
        format!(" {} ", controls.game.menu.title(session))
    };
    let menu = rule.title(heading.bold());
    let (story, choices) = (title.inner(above), menu.inner(below));
    frame.render_widget(title, above);
    frame.render_widget(menu, below);
    let (typed, keys) = footer(controls);
    frame.render_widget(Paragraph::new(typed), entry);
    frame.render_widget(Paragraph::new(keys).dim(), help);
    Drawn {
        rows: draw_story(frame, story, controls),
        items: draw_choices(frame, choices, controls),
        story,
        choices,
    }
}

/// What is being typed or has been said, and what the keys do.
fn footer(controls: &Controls) -> (String, String) {
    let (session, filter) = (&controls.game.session, &controls.game.menu.filter);
    // The cursor is part of what is typed, so that a space before it is kept.
    let typed = match &controls.focus {
        Focus::Naming { saves, name } => session.prose_about(
            if *saves { "play_save_to" } else { "play_load" },
            &format!("{name}_"),
            1,
        ),
        Focus::Leaving => session.prose("play_unsaved"),
        _ if filter.is_empty() => controls.message.clone(),
        _ => session.prose_about("play_find", filter, 1),
    };
    let keys: &[&str] = match &controls.focus {
        Focus::Naming { .. } => &["confirm", "clear", "cancel"],
        Focus::Leaving => &["quit_anyway", "save", "stay"],
        Focus::Past(_) => &["move", "choices", "back"],
        Focus::Choices if session.story().is_over() => &["read_back", "undo", "load", "quit"],
        Focus::Choices => &["find", "past", "back", "undo", "save", "load", "quit"],
    };
    (typed, Vec::from_iter(keys.iter().map(|key| session.prose(&format!("key_{key}")))).join("  "))
}

/// Gives the rows that are in sight.
fn draw_story(frame: &mut Frame, area: Rect, controls: &mut Controls) -> Vec<Row> {
    let (history, links, height) =
        (controls.game.session.history(), controls.links(), usize::from(area.height));
    let mut rows = page::rows(history, area.width.into());
    let chosen = if let Focus::Past(place) = controls.focus { Some(place) } else { None };
    let start_of = |(passage, link): Place| {
        rows.iter().rposition(|it| {
            it.passage == passage && it.bytes.start <= history[passage].links[link].bytes.start
        })
    };
    if let Some(below) = chosen.and_then(start_of).map(|row| rows.len() - 1 - row) {
        controls.scroll = controls.scroll.min(below).max((below + 1).saturating_sub(height));
    }
    controls.scroll = controls.scroll.min(rows.len().saturating_sub(height));
    rows.truncate(rows.len() - controls.scroll);
    rows.drain(..rows.len().saturating_sub(height));
    let line = |row: &Row| {
        let passage = &history[row.passage];
        let style = Style::new();
        let style = if row.passage >= controls.fresh { style.bold() } else { style };
        styled(row, passage, &links, chosen).style(if passage.is_speech {
            style
        } else {
            style.italic()
        })
    };
    frame.render_widget(Paragraph::new(Text::from_iter(rows.iter().map(line))), area);
    rows
}

/// A row, with what can be chosen underlined, and what is chosen in reverse.
fn styled<'a>(row: &Row, passage: &'a Passage, links: &[Place], chosen: Option<Place>) -> Line<'a> {
    let own = || {
        links.iter().filter(|it| it.0 == row.passage).map(|&it| (it, &passage.links[it.1].bytes))
    };
    let mut cuts: Vec<usize> = own()
        .flat_map(|(_, bytes)| [bytes.start, bytes.end])
        .filter(|at| row.bytes.contains(at))
        .collect();
    cuts.extend([row.bytes.start, row.bytes.end]);
    cuts.sort_unstable();
    let spans = cuts.windows(2).map(|cut| {
        let over = own().filter(|(_, bytes)| bytes.contains(&cut[0]));
        let style = over.fold(Style::new(), |style, (it, _)| {
            if Some(it) == chosen { style.reversed() } else { style.underlined() }
        });
        Span::styled(&passage.text[cut[0]..cut[1]], style)
    });
    Line::from_iter([Span::raw(row.indent())].into_iter().chain(spans))
}

/// Gives the index of the item in each row.
fn draw_choices(frame: &mut Frame, area: Rect, controls: &Controls) -> Vec<usize> {
    let options = textwrap::Options::new(usize::from(area.width).saturating_sub(MARK.len()).max(4))
        .subsequent_indent(page::INDENT);
    let items: Vec<ListItem> = controls
        .game
        .items()
        .iter()
        .map(|item| textwrap::fill(&item.label(&controls.game.session), &options).into())
        .collect();
    let heights: Vec<usize> = items.iter().map(ListItem::height).collect();
    if items.is_empty() && !controls.game.session.story().is_over() {
        frame.render_widget(
            Paragraph::new(format!("  {}", controls.game.session.prose("play_none_found"))),
            area,
        );
    }
    let highlight =
        if controls.focus == Focus::Choices { Style::new().reversed() } else { Style::new() };
    let mut state = ListState::default().with_selected(Some(controls.selected));
    frame.render_stateful_widget(
        List::new(items).highlight_symbol(MARK).highlight_style(highlight),
        area,
        &mut state,
    );
    let shown = heights.into_iter().enumerate().skip(state.offset());
    shown.flat_map(|(index, height)| std::iter::repeat_n(index, height)).collect()
}
