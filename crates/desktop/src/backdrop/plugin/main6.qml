import QtQuick
import org.kde.plasma.plasmoid

WallpaperItem {
    id: root

    Still {
        anchors.fill: parent
        picture: root.configuration.Image
        lock: root.configuration.Lock
    }
}
