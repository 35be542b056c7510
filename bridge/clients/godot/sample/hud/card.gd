extends PanelContainer
## A dark card with a column of text and buttons. All its text is plain, and never markup.

const INK := Color(0.13, 0.11, 0.1, 0.9)
const PAPER := Color("f6ecd6")
const GOLD := Color("f0c060")

var _column := VBoxContainer.new()


## It keeps to [param anchor], a point of the screen from (0, 0) to (1, 1), and grows inwards.
func _init(parent: Control, anchor: Vector2) -> void:
	add_theme_stylebox_override("panel", _plate(INK, 12))
	_column.add_theme_constant_override("separation", 8)
	add_child(_column)
	parent.add_child(self)
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		var share := anchor[side % 2]
		set_anchor_and_offset(side, share, 20 - 40 * share, true)
	var growth: Array[GrowDirection] = [
		GROW_DIRECTION_END, GROW_DIRECTION_BOTH, GROW_DIRECTION_BEGIN
	]
	grow_horizontal = growth[roundi(anchor.x * 2)]
	grow_vertical = growth[roundi(anchor.y * 2)]
	hide()


## Empties it, and hides it until something is added.
func clear() -> void:
	for row in _column.get_children():
		_column.remove_child(row)
		row.queue_free()
	hide()


func add(row: Control) -> Control:
	_column.add_child(row)
	show()
	return row


func add_text(text: String, colour := PAPER, font_size := 20) -> Label:
	var label := Label.new()
	label.text = text
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.add_theme_color_override("font_color", colour)
	label.add_theme_font_size_override("font_size", font_size)
	return add(label)


## The first on a card has the keyboard's focus.
func add_button(text: String, on_pressed: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.custom_minimum_size.x = 320
	button.add_theme_font_size_override("font_size", 20)
	button.add_theme_stylebox_override("normal", _plate(Color("4a3d33"), 7))
	button.add_theme_stylebox_override("hover", _plate(Color("6b5644"), 7))
	button.pressed.connect(on_pressed)
	add(button)
	if get_viewport().gui_get_focus_owner() == null:
		button.grab_focus()
	return button


static func _plate(colour: Color, padding: float) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = colour
	box.set_corner_radius_all(10)
	box.set_content_margin_all(padding)
	box.content_margin_left = 2 * padding
	box.content_margin_right = 2 * padding
	return box
