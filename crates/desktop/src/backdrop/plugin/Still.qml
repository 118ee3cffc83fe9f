// The still, or nothing at all while Living Tree holds its lock and animates under this window.
import QtQuick 2.15
import QtQuick.Window 2.15

Item {
    id: still

    property string picture
    property string lock
    // The command ends when the lock is let go, or at once if its file has gone.
    readonly property string command: lock ? "flock --shared 0 < '" + lock.split("'").join("'\\''") + "'" : ""
    property string ended
    readonly property bool isHeld: waiter.status === Loader.Ready && command !== "" && command !== ended
    property bool isSeeThrough: false
    readonly property var host: Window.window

    onHostChanged: if (host) host.color = "transparent"
    Component.onCompleted: if (host) host.color = "transparent"
    onIsHeldChanged: if (!isHeld) isSeeThrough = false

    // A lock that an earlier login named is given time to be found free.
    Timer {
        interval: 300
        running: still.isHeld && !still.isSeeThrough
        onTriggered: still.isSeeThrough = true
    }

    // Should a later Plasma lack the waiter's module, the still shows all the same.
    Loader {
        id: waiter
        source: "Waiter.qml"
        onLoaded: {
            item.newData.connect(command => still.ended = command);
            item.connectedSources = Qt.binding(() => still.command ? [still.command] : []);
        }
    }

    Rectangle {
        anchors.fill: parent
        color: "#121a26"
        visible: !still.isSeeThrough

        Image {
            anchors.fill: parent
            source: still.picture
            fillMode: Image.PreserveAspectCrop
            cache: false
        }
    }
}
