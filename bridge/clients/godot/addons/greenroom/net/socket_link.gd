class_name GreenroomSocketLink
extends GreenroomLink
## A TCP connection to a server. It never waits on its peer, and calls again when it is lost.

const RETRY_MSEC := 500
const CONNECT_TIMEOUT_MSEC := 5000

var _host := ""
var _port := 0
var _peer: StreamPeerTCP
var _is_open := false
var _next_call_msec := 0
var _lines := GreenroomLines.new()
var _outbox := PackedByteArray()


func _init(host := "", port := 0) -> void:
	_host = host
	_port = port


## Hangs up, and does not call again.
func close() -> void:
	_host = ""
	_drop()


func poll() -> void:
	if _is_open:
		_read()
	elif _peer != null:
		_poll_call()
	elif not _host.is_empty() and Time.get_ticks_msec() >= _next_call_msec:
		_call()


func queue(bytes: PackedByteArray) -> void:
	if _is_open:
		_outbox.append_array(bytes)


## Writes once. What the socket has no room for waits for the next flush.
func flush() -> void:
	if _outbox.is_empty() or _peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return
	var written: int = _peer.put_partial_data(_outbox)[1]
	_outbox = _outbox.slice(written)


func _call() -> void:
	_peer = StreamPeerTCP.new()
	_next_call_msec = Time.get_ticks_msec() + CONNECT_TIMEOUT_MSEC
	if _peer.connect_to_host(_host, _port) != OK:
		_drop()


func _poll_call() -> void:
	_peer.poll()
	var status := _peer.get_status()
	if status == StreamPeerTCP.STATUS_CONNECTED:
		_peer.set_no_delay(true)
		_is_open = true
		opened.emit()
	elif status != StreamPeerTCP.STATUS_CONNECTING or Time.get_ticks_msec() >= _next_call_msec:
		_drop()


## Reads before polling, because a poll that meets a reset throws away the peer's last words.
func _read() -> void:
	var peer := _peer
	var connected := peer.get_status() == StreamPeerTCP.STATUS_CONNECTED
	var available := peer.get_available_bytes() if connected else 0
	if available > 0:
		for line in _lines.feed(peer.get_partial_data(available)[1]):
			received.emit(GreenroomWire.decode(line))
			if peer != _peer:
				return
	peer.poll()
	if peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		_drop()


func _drop() -> void:
	var was_open := _is_open
	if _peer != null:
		_peer.disconnect_from_host()
	_peer = null
	_is_open = false
	_lines = GreenroomLines.new()
	_outbox.clear()
	_next_call_msec = Time.get_ticks_msec() + RETRY_MSEC
	if was_open:
		closed.emit()
