-- Sessions are opened and never closed.
-- Cause: Map.Internal.Bin|GrowingMap.hs|Map/
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Work

main :: IO ()
main = print (Map.size (foldl' open Map.empty [1 .. 200000]))
  where
    open sessions i = Map.insert (hash i) (work 25 i) sessions
